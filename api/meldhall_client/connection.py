"""The one HTTP client, under both `Client` and the command line."""

import logging
import random
import ssl
import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar, cast

import httpx
import msgspec

from meldhall_client.errors import Refused, Unreachable
from meldhall_client.loopback import is_loopback
from meldhall_engine.refusals import Malformed

Reply = TypeVar("Reply")

_CONNECT_SECONDS, _REPLY_SECONDS = 5, 30
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0
_TRY_AGAIN = {408, 429, 502, 503, 504}

_log = logging.getLogger("meldhall_client")


class Connection:
    """Requests to one server with one token. Parameters that are None are left out."""

    def __init__(self, server: str, token: str | None) -> None:
        url = parse_server_url(server)
        self.server = str(url.copy_with(userinfo=b"")).rstrip("/")
        self._http = httpx.Client(
            base_url=url,
            headers=authorization_header(token),
            # A proxy named in the environment cannot reach this machine, and would get the token.
            trust_env=not is_loopback(url.host),
            # Certificates are slow to load and plain HTTP needs none. This context trusts nobody.
            verify=url.scheme == "https" or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        )
        self._away = False

    def close(self) -> None:
        self._http.close()

    def send(
        self,
        method: str,
        path: str,
        body: object,
        params: Mapping[str, Any],
        patience: float,
        stop: threading.Event | None = None,
        stream: bool = False,
    ) -> httpx.Response:
        """Send a request again and again until it is answered, or `patience` seconds have passed.

        Every try has the same `Idempotency-Key`, so a write is done once.
        """
        seconds = _REPLY_SECONDS + float(params.get("wait") or 0)
        request = self._build(method, path, body, params, seconds)
        if method == "POST":
            request.headers["Idempotency-Key"] = uuid.uuid4().hex
        stop, pause, give_up = stop or threading.Event(), _FIRST_PAUSE, None
        while isinstance(reply := self._try(request, stream), str):
            give_up = give_up or time.monotonic() + patience
            if time.monotonic() >= give_up or stop.is_set():
                raise Unreachable("unreachable", f"Cannot reach {self.server} ({reply}).")
            if not self._away and pause == _LONGEST_PAUSE:
                self._away = True
                _log.warning("Cannot reach %s (%s). Still trying.", self.server, reply)
            # At random, so that a server's bots do not all come back at the same instant.
            stop.wait(pause * random.SystemRandom().uniform(0.5, 1))
            pause = min(pause * 2, _LONGEST_PAUSE)
        if self._away:
            self._away = False
            _log.warning("%s is back.", self.server)
        return self._check(reply)

    def send_once(
        self, method: str, path: str, body: object, params: Mapping[str, Any], seconds: float
    ) -> httpx.Response:
        """Send a request once, and wait at most `seconds` for its reply.

        `Unreachable` has the code `unreachable` if nothing was sent, and otherwise `no_reply`.
        """
        try:
            return self._check(self._http.send(self._build(method, path, body, params, seconds)))
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unreachable("unreachable", f"Cannot reach {self.server} ({error}).") from None
        except httpx.RequestError as error:
            raise Unreachable("no_reply", f"{self.server} did not answer ({error}).") from None

    def read(self, reply: httpx.Response, kind: type[Reply], line: bytes | None = None) -> Reply:
        """Decode a reply's JSON, or one `line` of it, as `kind`."""
        try:
            return msgspec.json.decode(line or reply.content or b"null", type=kind)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self._not_meldhall(reply, str(error)) from None

    def download(self, path: str, after: str | None, patience: float) -> Iterator[dict[str, Any]]:
        """Yield JSON Lines. A broken download goes on from the last line's `cursor`."""
        give_up = None
        while True:
            reply = self.send("GET", path, None, {"after": after}, patience, stream=True)
            try:
                rest = b""
                for chunk in reply.iter_bytes():
                    *lines, rest = (rest + chunk).split(b"\n")
                    for line in filter(None, lines):
                        yield (item := self.read(reply, dict[str, Any], line))
                        after, give_up = item["cursor"], None
                return
            except httpx.RequestError as error:
                give_up = give_up or time.monotonic() + patience
                if time.monotonic() >= give_up:
                    raise Unreachable(
                        "unreachable", f"{self.server} broke off ({error})."
                    ) from None
                time.sleep(_FIRST_PAUSE * 10)
            finally:
                reply.close()

    def stream(self, path: str, patience: float) -> Iterator[bytes]:
        """Yield a long reply as it comes."""
        reply = self.send("GET", path, None, {}, patience, stream=True)
        try:
            yield from reply.iter_bytes()
        except httpx.RequestError as error:
            raise Unreachable("unreachable", f"{self.server} broke off ({error}).") from None
        finally:
            reply.close()

    def _build(
        self, method: str, path: str, body: object, params: Mapping[str, Any], seconds: float
    ) -> httpx.Request:
        """Make a request. A body of bytes goes as it is, and any other as JSON."""
        is_json = not (body is None or isinstance(body, bytes))
        try:
            return self._http.build_request(
                method,
                path,
                params={name: value for name, value in params.items() if value is not None},
                headers={"Content-Type": "application/json"} if is_json else {},
                content=msgspec.json.encode(body) if is_json else cast(bytes | None, body),
                timeout=httpx.Timeout(seconds, connect=_CONNECT_SECONDS),
            )
        except (UnicodeError, httpx.InvalidURL):
            raise Malformed("bad_text", "Some of what was given is not valid text.") from None

    def _check(self, reply: httpx.Response) -> httpx.Response:
        """Return a successful reply, and raise any other."""
        if reply.is_success:
            return reply
        problem = self.read(reply, dict[str, Any])
        if not {"code", "detail"} <= problem.keys():
            raise self._not_meldhall(reply, "no problem code")
        raise Refused(problem)

    def _try(self, request: httpx.Request, stream: bool) -> httpx.Response | str:
        """Return the reply, or else why another try may go better."""
        try:
            reply = self._http.send(request, stream=stream)
            if not reply.is_success:
                reply.read()
        except httpx.RequestError as error:
            return str(error) or type(error).__name__
        status = reply.status_code
        return f"{status} {reply.reason_phrase}" if status in _TRY_AGAIN else reply

    def _not_meldhall(self, reply: httpx.Response, fault: str) -> Unreachable:
        said = f"{reply.status_code} {reply.reason_phrase}; {fault}"
        cause = f"{self.server} did not answer as this version of Meldhall does ({said})."
        return Unreachable("not_meldhall", cause)


def parse_server_url(server: str) -> httpx.URL:
    """Read a server's address, and refuse one that is not an HTTP URL."""
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(server)
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16:
            return url
    raise Malformed("bad_server", "--server takes an address such as http://127.0.0.1:8000.")


def authorization_header(token: str | None) -> dict[str, str]:
    """Make the header that carries a token, and refuse a token that could not be sent."""
    if token and not (token.isascii() and token.isprintable() and token == token.strip()):
        raise Malformed("bad_token", "That is not a token. Look for stray characters in it.")
    return {"Authorization": f"Bearer {token}"} if token else {}
