"""Holding each account's requests to its share of the worker.

A route's options are `waits`, if it may wait long for something to happen, and `costly`, if it does
long work outside the event loop, as in the database.
"""

import asyncio
from time import perf_counter
from typing import Any

from litestar.handlers import BaseRouteHandler
from litestar.types import ASGIApp

from meldhall_service.shares import Share, Timed

_KEY = "meldhall.pace"
# A stream is produced by another task, which cannot be timed, so each piece is charged by its size.
_SECONDS_A_PIECE, _SECONDS_A_BYTE = 2e-4, 2e-7


class Pace:
    """One request's dealings with its account's share."""

    def __init__(self) -> None:
        self.share: Share | None = None
        self.seconds_elsewhere = 0.0
        self._held: asyncio.Semaphore | None = None
        self._costly_since: float | None = None

    async def admit(self, share: Share, route: BaseRouteHandler, *, queued: bool) -> None:
        """If it is `queued`, the request takes one of the account's few places until it replies."""
        self.share, costly = share, route.opt.get("costly")
        if costly or (queued and not route.opt.get("waits")):
            places = share.costly_request if costly else share.requests
            await places.acquire()
            self._held = places
        await share.wait()
        self._costly_since = perf_counter() if costly else None

    def release(self) -> None:
        if self.share and self._costly_since is not None:
            self.share.charge(perf_counter() - self._costly_since)
        if self._held:
            self._held.release()
        self._held = self._costly_since = None


def pace_of(scope: Any) -> Pace:
    pace: Pace = scope[_KEY]
    return pace


def paced(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Any, receive: Any, send: Any) -> None:
        pace = scope[_KEY] = Pace()

        async def sending(message: Any) -> None:
            pace.release()
            await send(message)
            if pace.share and message.get("more_body"):
                pace.share.charge(_SECONDS_A_PIECE + _SECONDS_A_BYTE * len(message["body"]))
                await pace.share.wait()

        work = Timed(app(scope, receive, sending))
        try:
            await work
        finally:
            pace.release()
            if pace.share:
                pace.share.charge(work.seconds + pace.seconds_elsewhere)

    return answer
