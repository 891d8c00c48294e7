"""What a server says as it starts."""

import sys
import threading
import webbrowser

import click

from meldhall_api.cli.hosting.launch import RunningServer
from meldhall_api.web.addresses import network_address
from meldhall_service.accounts import players, sign_in
from meldhall_service.runtime.callers import ADMIN


async def print_welcome(
    server: RunningServer, *, open_browser: bool = False, err: bool = False
) -> None:
    """Print where the server is, and a sign-in link if only its host will see it."""
    ctx = server.ctx
    lines = [
        f"The administrator's token is in {server.token_kept_in}",
        f"Serving at {server.url} (Ctrl-C stops it)",
    ]
    if ctx.settings.on_network:
        port, address = server.url.rpartition(":")[2], network_address()
        url = ctx.settings.public_url or (address and f"http://{address}:{port}")
        lines.append(f"Phones can use {url}" if url else "This machine is on no network yet.")
    # Once a server is in use, its output may be a log that other people read.
    if open_browser or sys.stdout.isatty() or await players.nobody_has_joined(ctx):
        link = f"{server.url}/in/{await sign_in.link_for(ctx, ADMIN, None)}"
        lines.append(f"Sign in as the administrator, once and within the hour, at {link}")
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[f"{link}#now"], daemon=True).start()
    click.echo("\n".join(lines), err=err)
