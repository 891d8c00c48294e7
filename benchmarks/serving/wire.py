"""An HTTP client that does so little that it is not what gets measured."""

import asyncio
from collections.abc import Coroutine, Iterator
from time import perf_counter
from typing import Any, TypeVar

import msgspec

from meldhall_api.server import event_loop

Outcome = TypeVar("Outcome")


def request(path: str, token: str, body: object = None, accept: str = "*/*") -> bytes:
    """A GET, or with a body a POST."""
    content = b"" if body is None else msgspec.json.encode(body)
    return (
        f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nAccept: {accept}\r\n"
        f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(content)}\r\n\r\n"
    ).encode() + content


class Line(asyncio.Protocol):
    """One connection, with one request under way at a time. A reply must be a 2xx or a 303."""

    transport: asyncio.Transport
    _done: asyncio.Future[bytes] | None = None

    def connection_made(self, transport: Any) -> None:
        self.transport, self._received = transport, b""

    def connection_lost(self, exc: Exception | None) -> None:
        if self._done and not self._done.done():
            self._done.set_exception(exc or ConnectionError("The server hung up."))

    def send_each(self, requests: Iterator[bytes], seconds: list[float]) -> asyncio.Future[bytes]:
        """Note how long each one takes, and give the last reply."""
        self._requests, self._seconds = requests, seconds
        self._done = asyncio.get_running_loop().create_future()
        self._send_next(b"")
        return self._done

    async def ask(self, request: bytes) -> Any:
        reply = await self.send_each(iter([request]), [])
        return msgspec.json.decode(reply.partition(b"\r\n\r\n")[2])

    def follow(self, request: bytes) -> None:
        """Ask for a stream, and throw away what comes."""
        self.transport.write(request)

    def data_received(self, data: bytes) -> None:
        if not self._done or self._done.done():
            return
        self._received += data
        if not _is_whole(self._received):
            return
        reply, self._received = self._received, b""
        if reply.startswith((b"HTTP/1.1 2", b"HTTP/1.1 303")):
            self._seconds.append(perf_counter() - self._sent_at)
            self._send_next(reply)
        else:
            self._done.set_exception(RuntimeError(f"{self._sent[:99]!r} got {reply[:999]!r}"))

    def _send_next(self, last_reply: bytes) -> None:
        if following := next(self._requests, None):
            self._sent, self._sent_at = following, perf_counter()
            self.transport.write(following)
        elif self._done:
            self._done.set_result(last_reply)


def _is_whole(reply: bytes) -> bool:
    head, ended, body = reply.partition(b"\r\n\r\n")
    if length := head.partition(b"content-length: ")[2]:
        return bool(ended) and len(body) == int(length.partition(b"\r")[0])
    return body.endswith(b"0\r\n\r\n")


async def connect(port: int) -> Line:
    return (await asyncio.get_running_loop().create_connection(Line, "127.0.0.1", port))[1]


async def best_times(lines: list[Line], requests: list[bytes], tries: int = 25) -> list[float]:
    """Time each request on its own line, in turns, and return its best in microseconds.

    Ten more tries come first, to let PostgreSQL settle a plan.
    """
    seconds: list[list[float]] = [[] for _ in lines]
    for _ in range(10 + tries):
        for line, request, taken in zip(lines, requests, seconds, strict=True):
            await line.send_each(iter([request]), taken)
    return [1e6 * min(taken[10:]) for taken in seconds]


def run(main: Coroutine[Any, Any, Outcome]) -> Outcome:
    """As a worker is run: on uvloop, and with room for many connections."""
    outcome: list[Outcome] = []

    async def keep() -> None:
        outcome.append(await main)

    event_loop.run(keep())
    return outcome[0]


def percentile(values: list[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]
