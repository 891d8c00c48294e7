"""A signed-in browser that asks for what the pages' own scripts would, and draws nothing."""

import asyncio
import re
from time import monotonic
from typing import Any
from urllib.parse import urlencode

from benchmarks.serving import wire

_PAUSE_SECONDS = 0.15
_FOLLOWS = re.compile(rb'data-live="([^"]+)"(?: data-changes="([^"]+)")?')


def _request(path: str, session: str, *headers: str, form: dict[str, str] | None = None) -> bytes:
    lines = [
        f"{'POST' if form else 'GET'} {path} HTTP/1.1",
        "Host: localhost",
        "User-Agent: Mozilla/5.0 (a benchmark's phone)",
        "Accept: */*",
        "Accept-Encoding: gzip, deflate",
        "Accept-Language: en-US,en;q=0.9",
        f"Referer: http://localhost{path}",
        f"Cookie: meldhall={session}",
        *headers,
    ]
    body = urlencode(form or {})
    if form:
        lines += [
            "Origin: http://localhost",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
    return "\r\n".join([*lines, "", body]).encode()


class Browser(asyncio.Protocol):
    """It is itself the connection that listens for changes, and fetches pages down another."""

    def __init__(self, port: int, session: str) -> None:
        self._port, self._session = port, session
        self._fetching: asyncio.Task[None] | None = None
        self._line: wire.Line | None = None
        self._stale = False
        self.refreshes = 0
        self.busy_at = monotonic()

    async def get(self, path: str, *headers: str) -> bytes:
        return await self._ask(_request(path, self._session, *headers))

    async def submit(self, action: str, form: dict[str, str]) -> bytes:
        """Post a form, and fetch the page that it leads to."""
        reply = await self._ask(_request(action, self._session, form=form))
        assert reply.startswith(b"HTTP/1.1 303"), reply[:999]
        return await self.get(reply.partition(b"location: ")[2].partition(b"\r")[0].decode())

    async def keep_live(self, path: str) -> None:
        """Open a page, and fetch its live part again whenever the server says to."""
        self._path = path
        found = _FOLLOWS.search(await self.get(path))
        assert found
        changes = (found[2] or b"/changes/" + found[1]).decode()
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", self._port)
        self._listening.write(_request(changes, self._session))

    def leave(self) -> None:
        self._listening.close()

    @property
    def is_fetching(self) -> bool:
        if self._fetching and self._fetching.done():
            self._fetching.result()
        return self._stale or bool(self._fetching and not self._fetching.done())

    def connection_made(self, transport: Any) -> None:
        self._listening = transport

    def data_received(self, data: bytes) -> None:
        for message in data.split(b"\n\n"):
            if b"data:" in message and b"event: quiet" not in message:
                self.busy_at = monotonic()
            if b"data:" in message and b"event:" not in message:
                self._stale = True
                if not self._fetching or self._fetching.done():
                    self._fetching = asyncio.create_task(self._refresh())

    async def _refresh(self) -> None:
        while self._stale:
            self._stale = False
            await self.get(self._path, "Meldhall-Refresh: 1")
            self.refreshes += 1
            self.busy_at = monotonic()
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _ask(self, request: bytes) -> bytes:
        if self._line is None or self._line.transport.is_closing():
            self._line = await wire.connect(self._port)
        return await self._line.send_each(iter([request]), [])
