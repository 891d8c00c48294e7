"""Holding each account's requests to its share of the worker.

A route's options are `waits`, if it may wait long for something to happen, and `costly`, if it does
long work outside the event loop, as in the database.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from math import inf
from time import perf_counter, thread_time
from typing import Any

from litestar.handlers import BaseRouteHandler
from litestar.types import ASGIApp

from meldhall_service.audits.reviews import SolverBusy
from meldhall_service.runtime.fair_shares import CpuTimed, Share

_KEY = "meldhall.pace"
# A stream is produced by another task, which cannot be timed, so each piece is charged by its size.
_SECONDS_A_PIECE, _SECONDS_A_BYTE = 2e-4, 2e-7
# In seconds. A review waits for much longer, and has a quota of its own.
_MOST_FOR_WAITING = 0.25


class RequestPacer:
    """Holds one request back until its account has time in hand, and charges it afterwards."""

    def __init__(self) -> None:
        self.share: Share | None = None
        self.seconds_elsewhere = 0.0
        self._waiting: asyncio.Task[None] | None = None
        self._held: asyncio.Semaphore | None = None
        self._began, self._most_charged = 0.0, 0.0

    async def admit(self, share: Share, route: BaseRouteHandler, *, queued: bool) -> None:
        """Wait for the request's turn.

        If it is `queued`, the request takes one of the account's few places until it replies.
        """
        self.share, places, most_charged = share, None, 0.0
        if route.opt.get("costly"):
            places, most_charged = share.costly_request, inf
        elif queued and not route.opt.get("waits"):
            places = share.requests
        if share.must_wait or (places and places.locked()):
            self._waiting = asyncio.create_task(self._take_turn(share, places))
            try:
                await asyncio.wait([self._waiting])
            finally:
                self._waiting.cancel()
            if self._waiting.cancelled():
                raise SolverBusy("not_begun", "The request was still waiting. Send it again.")
        else:
            await self._take_turn(share, places)
        # One who asks for several things at once also pays for their time in the database.
        if places is share.requests and share.being_answered > 1:
            most_charged = _MOST_FOR_WAITING
        self._began, self._most_charged = perf_counter(), most_charged

    def give_up_waiting(self) -> None:
        """Stop waiting for a turn, since the caller has hung up or the server is stopping."""
        if self._waiting:
            self._waiting.cancel()

    def release(self) -> None:
        """Give back the request's place, as its reply begins."""
        if self.share and self._held:
            self._held.release()
            self._held = None
            self.share.being_answered -= 1
            self.seconds_elsewhere += min(perf_counter() - self._began, self._most_charged)

    def charge(self, seconds: float) -> None:
        """Charge the account `seconds`, and whatever was spent in other threads and tasks."""
        if self.share:
            self.share.charge(seconds + self.seconds_elsewhere)
        self.seconds_elsewhere = 0.0

    async def _take_turn(self, share: Share, places: asyncio.Semaphore | None) -> None:
        if places:
            await places.acquire()
            self._held = places
            share.being_answered += 1
        await share.wait()


class TimedThreadPool(ThreadPoolExecutor):
    """The pool behind `asyncio.to_thread`. It charges a request for what it does in a thread."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        pacer = _current.get(None)

        def timed() -> Any:
            began = thread_time()
            try:
                return work(*args, **kwargs)
            finally:
                if pacer:
                    pacer.seconds_elsewhere += thread_time() - began

        return super().submit(timed)


_current: ContextVar[RequestPacer] = ContextVar("pace")


def give_up_waiting(scope: Any) -> None:
    if pacer := scope.get(_KEY):
        pacer.give_up_waiting()


def pacer_of(scope: Any) -> RequestPacer:
    pacer: RequestPacer = scope[_KEY]
    return pacer


def pacing_middleware(app: ASGIApp) -> ASGIApp:
    """Give each request a `RequestPacer`, and charge its account for the time that it takes."""

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        pacer = scope[_KEY] = RequestPacer()
        _current.set(pacer)

        async def sending(message: Any) -> None:
            pacer.release()
            await send(message)
            if pacer.share and message.get("more_body"):
                pacer.charge(_SECONDS_A_PIECE + _SECONDS_A_BYTE * len(message["body"]))
                await pacer.share.wait()

        work = CpuTimed(app(scope, receive, sending))
        try:
            await work
        finally:
            pacer.release()
            pacer.charge(work.seconds)

    return answer
