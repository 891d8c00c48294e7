"""Talking to a server, for the commands that need one."""

import functools
from collections.abc import Callable
from contextlib import closing
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from meldhall_api.cli.shared.options import data_option
from meldhall_client import Client, Refused, Unreachable
from meldhall_client.loopback import is_loopback

if TYPE_CHECKING:
    import httpx

Json = dict[str, Any]
Callback = Callable[..., None]

_PAGE = 1000
_REPLY_SECONDS = 120


server_option = click.option(
    "--server",
    envvar="MELDHALL_URL",
    default="http://127.0.0.1:8000",
    metavar="URL",
    show_default=True,
    show_envvar=True,
    help="The server's address.",
)


class Remote:
    """A command's server. Each request is tried once, and a failure says which option to mend."""

    def __init__(self, server: str, token: str | None, data: Path | None) -> None:
        from meldhall_client.connection import Connection, parse_server_url

        # The administrator's token is used unasked, so it must never leave this machine.
        if not token and is_loopback(parse_server_url(server).host):
            token = _administrators_token(data)
        self._connection = Connection(server, token)
        self._server, self._token = server, token

    def close(self) -> None:
        self._connection.close()

    def client(self) -> Client:
        """Open a client with the same server and token, which tries a request again."""
        return Client(self._server, self._token)

    def get(self, path: str, **params: object) -> Json:
        return self.send("GET", path, None, **params)

    def items(self, path: str, **params: object) -> list[Json]:
        """Fetch the items of every page of a list."""
        page = self.get(path, limit=_PAGE, **params)
        items: list[Json] = page["items"]
        while page["next"]:
            page = self.get(path, limit=_PAGE, after=page["next"], **params)
            items += page["items"]
        return items

    def send(
        self, method: str, path: str, body: Json | bytes | None = None, **params: object
    ) -> Json:
        """Send a request, and return its JSON reply."""
        return self._connection.read(self._request(method, path, body, params), Json)

    def act(self, path: str) -> None:
        """Post to a route that takes and gives no body."""
        self._request("POST", path, None, {})

    def delete(self, path: str) -> None:
        self._request("DELETE", path, None, {})

    def download(self, path: str, **params: object) -> bytes:
        return self._request("GET", path, None, params).content

    def _request(
        self, method: str, path: str, body: Json | bytes | None, params: Json
    ) -> "httpx.Response":
        try:
            return self._connection.send_once(method, path, body, params, _REPLY_SECONDS)
        except Unreachable as error:
            advice = ""
            if error.code == "unreachable":
                advice = " Start it with `meldhall serve`, or name another with --server."
            elif error.code == "no_reply" and method != "GET":
                advice = " See whether it was done before you try again."
            raise Unreachable(error.code, f"{error}{advice}") from None
        except Refused as refusal:
            if refusal.problem.get("status") != HTTPStatus.UNAUTHORIZED:
                raise
            detail = (
                f"{self._connection.server} needs a token that it knows. Give one with --token or"
                " MELDHALL_TOKEN; or on the server's own machine, name its folder with --data."
            )
            raise Refused(refusal.problem | {"detail": detail}) from None


def with_remote(command: Callback) -> Callback:
    """Add the options that name a server, and pass the command a `Remote` in their place."""

    @server_option
    @click.option(
        "--token",
        envvar="MELDHALL_TOKEN",
        show_envvar=True,
        help="Your token. On the server's own machine, the default is the administrator's.",
    )
    @data_option("Where the administrator's token is, if `serve` was given --data.")
    @functools.wraps(command)
    def connected(server: str, token: str | None, data: Path | None, **options: object) -> None:
        with closing(Remote(server, token, data)) as remote:
            command(remote, **options)

    return connected


def _administrators_token(data: Path | None) -> str | None:
    """Read the token in a data folder, or return None if it cannot be read."""
    from meldhall_service.local.data_folder import ADMIN_TOKEN_FILE, default_folder

    try:
        return ((data or default_folder()) / ADMIN_TOKEN_FILE).read_text("utf-8-sig").strip()
    except (OSError, UnicodeError):
        return None
