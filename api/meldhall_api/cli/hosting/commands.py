"""Commands for whoever runs the server."""

import os
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from meldhall_api.cli.shared.options import FOLDER, WholeNumberRange, data_option, json_option

_PORT = WholeNumberRange(0, 65535)
_data_option = data_option(
    "The folder for the database and the administrator's token.  [default: your user's]"
)


def _check_public_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://[^/?#@\s]+/?", url):
        raise click.BadParameter("give an address with no path, such as https://club.example.")
    return url.rstrip("/") if url else None


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="MELDHALL_HOST",
    show_default=True,
    help="The address to listen on; 0.0.0.0 serves the whole network.",
)
@click.option(
    "--port",
    type=_PORT,
    default=8000,
    envvar="MELDHALL_PORT",
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--workers",
    type=WholeNumberRange(1, 64),
    default=1,
    envvar="MELDHALL_WORKERS",
    show_default=True,
    help="Processes to serve with. Several use MELDHALL_REDIS_URL, or a Redis of their own.",
)
@_data_option
@click.option(
    "--open-signup",
    is_flag=True,
    envvar="MELDHALL_OPEN_SIGNUP",
    help="Let anybody get a token, and open a ladder for their bots.",
)
@click.option(
    "--members-only",
    is_flag=True,
    envvar="MELDHALL_MEMBERS_ONLY",
    help="Show nothing to anybody who is not signed in.",
)
@click.option("--lan", is_flag=True, help="Serve phones on this network too: --host 0.0.0.0.")
@click.option("--open", "open_browser", is_flag=True, help="Open a browser, signed in.")
@click.option(
    "--public-url",
    envvar="MELDHALL_PUBLIC_URL",
    metavar="URL",
    callback=_check_public_url,
    help="What links and QR codes begin with, as behind a proxy.",
)
def serve(
    host: str,
    port: int,
    workers: int,
    data: Path | None,
    open_signup: bool,
    members_only: bool,
    lan: bool,
    open_browser: bool,
    public_url: str | None,
) -> None:
    """Run the service.

    It uses MELDHALL_DATABASE_URL if that is set, and otherwise runs a PostgreSQL of its own.

    \b
    Examples:
      meldhall serve --open --lan
      meldhall serve --port 8080 --data ./club
      meldhall serve --open-signup
    """
    from meldhall_api.cli.hosting import launch, welcome
    from meldhall_service.runtime.settings import from_environment

    async def announce(server: launch.RunningServer) -> None:
        await welcome.print_welcome(server, open_browser=open_browser)
        await launch.wait_forever(server)

    host = "0.0.0.0" if lan else host
    settings = from_environment(
        os.environ,
        open_signup=open_signup,
        members_only=members_only,
        public_url=public_url,
        on_network=host == "0.0.0.0",
    )
    launch.run_server(host, port, data, _database_url(), announce, settings, workers)


@click.command()
@click.option("--data", type=FOLDER, help="Keep the demo's data here.  [default: throw it away]")
@click.option("--port", type=_PORT, default=0, help="The port to serve on.  [default: any free]")
@click.option("--exit", "then_exit", is_flag=True, help="Stop when the tournament is over.")
@json_option
def demo(data: Path | None, port: int, then_exit: bool, as_json: bool) -> None:
    """Play a tournament of bots over HTTP, and catch the one that cheats.

    The demo always runs a PostgreSQL of its own, so it cannot touch a real club's ratings.

    \b
    Examples:
      meldhall demo --exit
      meldhall demo --port 8000
    """
    from meldhall_api.cli.hosting import demo_night, launch, welcome

    async def show(server: launch.RunningServer) -> None:
        await demo_night.run(server.url, server.ctx.admin_token, as_json)
        if not then_exit:
            await welcome.print_welcome(server, err=as_json)
            await launch.wait_forever(server)

    with ExitStack() as stack:
        folder = data or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="meldhall-")))
        launch.run_server("127.0.0.1", port, folder, None, show)


@click.command()
@_data_option
def migrate(data: Path | None) -> None:
    """Bring the database up to this version. `serve` also does this as it starts.

    \b
    Example:
      MELDHALL_DATABASE_URL=postgresql://localhost/meldhall meldhall migrate
    """
    from meldhall_api.cli.hosting import launch

    with launch.migrated_database(data, _database_url()):
        click.echo("The database is up to date.")


def _database_url() -> str | None:
    return os.environ.get("MELDHALL_DATABASE_URL") or None
