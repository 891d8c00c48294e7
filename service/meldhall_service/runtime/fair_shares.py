"""Each account's share of a worker's time.

Work is timed and charged to its account. While anybody else is using the worker, an account that is
over its share waits before its next piece of work. Nothing is refused.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

from meldhall_service.runtime.callers import Account

Answer = TypeVar("Answer")

SHARE = 1 / 5
# Seconds of work that a rested account may do at full speed.
BURST = 1.0
# Or one account could hold every connection to the database.
REQUESTS_AT_ONCE = 4

# So that one large download does not run down the clocks in its account's games.
_LONGEST_WAIT = 3.0
_LARGEST_USUAL_COST = 0.05
# For how many seconds an account counts as present after it asks for something.
_PRESENT = 10.0

# The seconds of this task's work that `Share.paying` has charged, and `CpuTimed` leaves out.
_paid_for: ContextVar[float] = ContextVar("paid_for", default=0.0)


class Share:
    """One account's recent use of the worker, which says how long its next work must wait."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.seen_at = clock()
        self.contested = False
        self.requests = asyncio.Semaphore(REQUESTS_AT_ONCE)
        self.costly_request = asyncio.Semaphore(1)
        self.being_answered = 0
        self._line = asyncio.Lock()
        self._paid_up_at = self.seen_at - BURST / SHARE
        self._usual_cost = 0.0

    @property
    def must_wait(self) -> bool:
        return self.contested and (self._line.locked() or self._paid_up_at > self._clock())

    async def wait(self) -> None:
        if not self.must_wait:
            return
        async with self._line:
            # Work is charged once it is done, so without the usual cost all would go at once.
            owed = max(self._paid_up_at - self._clock(), self._usual_cost / SHARE)
            await asyncio.sleep(min(owed, _LONGEST_WAIT))

    def charge(self, seconds: float) -> None:
        if self.contested:
            now = self._clock()
            paid_up_at = max(self._paid_up_at, now - BURST / SHARE) + seconds / SHARE
            self._paid_up_at = min(paid_up_at, now + _LONGEST_WAIT)
            self._usual_cost += (min(seconds, _LARGEST_USUAL_COST) - self._usual_cost) / 16

    @contextmanager
    def paying(self) -> Iterator[None]:
        """Charge a block that never waits to this share, whoever's request it runs in."""
        began = time.thread_time()
        try:
            yield
        finally:
            seconds = time.thread_time() - began
            _paid_for.set(_paid_for.get() + seconds)
            self.charge(seconds)


class Shares:
    """The share of each account that has lately used this worker."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._shares: dict[str, Share] = {}
        self._latest = ""
        self._another_seen_at = clock() - _PRESENT
        self._tidied_at = clock()

    def of(self, account: Account) -> Share:
        """Return an account's share, and note that it is active.

        One that goes first never waits.
        """
        now = self._clock()
        if account.id != self._latest:
            if earlier := self._shares.get(self._latest):
                self._another_seen_at = earlier.seen_at
            self._latest = account.id
        if now - self._tidied_at > _PRESENT:
            self._forget_those_seen_before(now - 6 * _PRESENT)
            self._tidied_at = now
        share = self._shares.get(account.id) or Share(self._clock)
        self._shares[account.id], share.seen_at = share, now
        share.contested = not account.first and now - self._another_seen_at < _PRESENT
        return share

    def _forget_those_seen_before(self, then: float) -> None:
        self._shares = {id_: each for id_, each in self._shares.items() if each.seen_at > then}


class CpuTimed(Generic[Answer]):
    """Awaits some work, and adds up the processor's time in it. Waiting costs nothing."""

    def __init__(self, work: Awaitable[Answer]) -> None:
        self._steps = work.__await__()
        self.seconds = 0.0

    def __await__(self) -> Generator[Any, Any, Answer]:
        step: Callable[[Any], Any] = self._steps.send
        given: Any = None
        while True:
            began = time.thread_time() - _paid_for.get()
            try:
                awaited = step(given)
            except StopIteration as done:
                answer: Answer = done.value
                return answer
            finally:
                self.seconds += time.thread_time() - _paid_for.get() - began
            try:
                step, given = self._steps.send, (yield awaited)
            except BaseException as error:
                step, given = self._steps.throw, error
