"""Requests that are sent again until they are answered."""

import logging
import random
import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import httpx
import msgspec

from meldhall_client.loopback import is_loopback
from meldhall_engine.refusals import Malformed, Refusal

Reply = TypeVar("Reply")

_CONNECT_SECONDS, _REPLY_SECONDS = 5, 30
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0
_TRY_AGAIN = {408, 429, 502, 503, 504}

_log = logging.getLogger("meldhall_client")


class Refused(Refusal):
    """The server's refusal. `code` is stable, and `problem` has all that it said."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["code"], problem["detail"])
        self.problem = problem


class Unreachable(Refusal):
    """No Meldhall answered in time. A write may or may not have been done."""


class Connection:
    def __init__(self, server: str, token: str | None) -> None:
        url = parse_server_url(server)
        self.server = str(url.copy_with(userinfo=b"")).rstrip("/")
        self._http = httpx.Client(
            base_url=url,
            headers=authorization_header(token),
            # A proxy named in the environment cannot reach this machine, and would get the token.
            trust_env=not is_loopback(url.host),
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
        """Every try has the same `Idempotency-Key`, so a write is done once."""
        request = self._request(method, path, body, params)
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
        if reply.is_success:
            return reply
        problem = self.read(reply, dict[str, Any])
        if not {"code", "detail"} <= problem.keys():
            raise self._stranger(reply, "no problem code")
        raise Refused(problem)

    def read(self, reply: httpx.Response, kind: type[Reply], line: bytes | None = None) -> Reply:
        try:
            return msgspec.json.decode(line or reply.content or b"null", type=kind)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self._stranger(reply, str(error)) from None

    def download(self, path: str, after: str | None, patience: float) -> Iterator[dict[str, Any]]:
        """JSON Lines that each have a `cursor`, from which a broken download goes on."""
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

    def _request(
        self, method: str, path: str, body: object, params: Mapping[str, Any]
    ) -> httpx.Request:
        headers = {"Idempotency-Key": uuid.uuid4().hex} if method == "POST" else {}
        seconds = _REPLY_SECONDS + float(params.get("wait") or 0)
        try:
            return self._http.build_request(
                method,
                path,
                params={name: value for name, value in params.items() if value is not None},
                headers=headers if body is None else headers | {"Content-Type": "application/json"},
                content=None if body is None else msgspec.json.encode(body),
                timeout=httpx.Timeout(seconds, connect=_CONNECT_SECONDS),
            )
        except (UnicodeError, httpx.InvalidURL):
            raise Malformed("bad_text", "Some of what was given is not valid text.") from None

    def _try(self, request: httpx.Request, stream: bool) -> httpx.Response | str:
        """The reply, or why another try may go better."""
        try:
            reply = self._http.send(request, stream=stream)
            if not reply.is_success:
                reply.read()
        except httpx.RequestError as error:
            return str(error) or type(error).__name__
        status = reply.status_code
        return f"{status} {reply.reason_phrase}" if status in _TRY_AGAIN else reply

    def _stranger(self, reply: httpx.Response, fault: str) -> Unreachable:
        said = f"{reply.status_code} {reply.reason_phrase}; {fault}"
        cause = f"{self.server} did not answer as this version of Meldhall does ({said})."
        return Unreachable("not_meldhall", cause)


def parse_server_url(server: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(server)
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16:
            return url
    raise Malformed("bad_server", "--server takes an address such as http://127.0.0.1:8000.")


def authorization_header(token: str | None) -> dict[str, str]:
    if token and not (token.isascii() and token.isprintable() and token == token.strip()):
        raise Malformed("bad_token", "That is not a token. Look for stray characters in it.")
    return {"Authorization": f"Bearer {token}"} if token else {}
