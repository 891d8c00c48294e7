"""Talking to a server, for the commands that need one."""

import functools
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from meldhall_client.loopback import is_loopback
from meldhall_engine.refusals import Malformed, Refusal

if TYPE_CHECKING:
    import httpx

Json = dict[str, Any]
Callback = Callable[..., None]

DEFAULT_SERVER = "http://127.0.0.1:8000"
_PAGE = 1000
_CONNECT_SECONDS, _REPLY_SECONDS = 5, 120


class Refused(Refusal):
    """The server's refusal. `problem` has all that it said."""

    def __init__(self, problem: Json) -> None:
        super().__init__(problem["code"], problem["detail"])
        self.problem = problem


class Remote:
    """Parameters that are None are left out, and anything but success raises a `Refusal`."""

    def __init__(self, server: str, token: str | None, data: Path | None) -> None:
        import httpx

        url = _address(server)
        local = is_loopback(url.host)
        # The administrator's token is used unasked, so it must never leave this machine.
        token = token or (_administrators_token(data) if local else None)
        if token and not (token.isascii() and token.isprintable() and token == token.strip()):
            raise Malformed("bad_token", "That is not a token. Look for stray characters in it.")
        self._server = url.copy_with(userinfo=b"")
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=httpx.Timeout(_REPLY_SECONDS, connect=_CONNECT_SECONDS),
            # A proxy named in the environment would be sent the token too.
            trust_env=not local,
        )

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, **params: object) -> Json:
        return self.send("GET", path, None, **params)

    def items(self, path: str, **params: object) -> list[Json]:
        """Every page of a list."""
        page = self.get(path, limit=_PAGE, **params)
        items: list[Json] = page["items"]
        while page["next"]:
            page = self.get(path, limit=_PAGE, after=page["next"], **params)
            items += page["items"]
        return items

    def send(
        self, method: str, path: str, body: Json | bytes | None = None, **params: object
    ) -> Json:
        return self._json(self._request(method, path, body, params))

    def act(self, path: str) -> None:
        """Post to a route that takes and gives no body."""
        self._request("POST", path, None, {})

    def download(self, path: str, **params: object) -> bytes:
        return self._request("GET", path, None, params).content

    def _request(
        self, method: str, path: str, body: Json | bytes | None, params: Json
    ) -> "httpx.Response":
        import httpx

        given = {name: value for name, value in params.items() if value is not None}
        payload: Json = {"content" if isinstance(body, bytes) else "json": body}
        try:
            reply = self._http.request(method, path, params=given, **payload)
        except UnicodeError:
            raise Malformed("bad_text", "Some of what was typed is not valid text.") from None
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            advice = "Start it with `meldhall serve`, or name another with --server."
            cause = f"Cannot reach {self._server} ({error}). {advice}"
            raise Refusal("unreachable", cause) from None
        except httpx.RequestError as error:
            advice = "" if method == "GET" else " See whether it was done before you try again."
            raise Refusal("no_reply", f"{self._server} did not answer ({error}).{advice}") from None
        if reply.is_success:
            return reply
        problem = self._json(reply)
        if not {"code", "detail"} <= problem.keys():
            raise self._stranger(reply)
        if reply.status_code == 401:
            problem["detail"] = (
                f"{self._server} needs a token that it knows. Give one with --token or"
                " MELDHALL_TOKEN; or on the server's own machine, name its folder with --data."
            )
        raise Refused(problem)

    def _json(self, reply: "httpx.Response") -> Json:
        try:
            return dict(reply.json())
        except (ValueError, TypeError):
            raise self._stranger(reply) from None

    def _stranger(self, reply: "httpx.Response") -> Refusal:
        said = f"{reply.status_code} {reply.reason_phrase}"
        return Refusal("not_meldhall", f"{self._server} did not answer as Meldhall does ({said}).")


def with_remote(command: Callback) -> Callback:
    """Add the options that name a server, and pass the command a `Remote` in their place."""

    @click.option(
        "--server",
        envvar="MELDHALL_URL",
        default=DEFAULT_SERVER,
        metavar="URL",
        show_default=True,
        show_envvar=True,
        help="The server's address.",
    )
    @click.option(
        "--token",
        envvar="MELDHALL_TOKEN",
        show_envvar=True,
        help="Your token. On the server's own machine, the default is the administrator's.",
    )
    @click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="MELDHALL_DATA",
        help="Where the administrator's token is, if `serve` was given --data.",
    )
    @functools.wraps(command)
    def connected(server: str, token: str | None, data: Path | None, **options: object) -> None:
        with closing(Remote(server, token, data)) as remote:
            command(remote, **options)

    return connected


def _address(server: str) -> "httpx.URL":
    import httpx

    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(server)
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16:
            return url
    raise Malformed("bad_server", f"--server takes an address such as {DEFAULT_SERVER}.")


def _administrators_token(data: Path | None) -> str | None:
    from meldhall_service.local.data_folder import ADMIN_TOKEN_FILE, default_folder

    try:
        return ((data or default_folder()) / ADMIN_TOKEN_FILE).read_text("utf-8-sig").strip()
    except (OSError, UnicodeError):
        return None
