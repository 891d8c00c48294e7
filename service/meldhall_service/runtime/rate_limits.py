"""Rate limits that hold across workers.

A worker draws on a shared allowance a hundredth at a time, so few requests wait for Redis. Without
Redis, each worker allows the whole of it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from math import ceil

from meldhall_engine.refusals import Refusal

# Adds to a shared counter that lasts some seconds, and gives its total if it can.
Count = Callable[[str, int, int], Awaitable[int | None]]


class RateLimited(Refusal):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__("rate_limited", f"There have been too many {what}. Wait {seconds} s.")
        self.seconds = seconds


class _Allowance:
    def __init__(self) -> None:
        self.in_hand = self.drawn = 0
        self.drawing = asyncio.Lock()
        self.attempts: set[bytes] = set()


class Limit:
    """At most `most` in each period of `seconds`, for each token or address."""

    def __init__(
        self, what: str, most: int, seconds: int, now: Callable[[], int], count: Count | None
    ) -> None:
        self._what, self._most, self._seconds = what, most, seconds
        self._now, self._count = now, count
        self._period = 0
        self._allowances: dict[str, _Allowance] = defaultdict(_Allowance)

    async def take(self, who: str) -> None:
        """Count one request, or raise `RateLimited`."""
        allowance = self._allowance(who)
        if not allowance.in_hand:
            async with allowance.drawing:
                if not allowance.in_hand:
                    await self._draw(who, allowance)
        allowance.in_hand -= 1

    async def take_unless_repeated(self, who: str, attempt: bytes) -> None:
        """Count an attempt, unless it has been seen in this period.

        The same wrong token again is a bot that needs mending, and not another guess.
        """
        attempts = self._allowance(who).attempts
        if attempt not in attempts:
            await self.take(who)
            attempts.add(attempt)

    def check(self, who: str) -> None:
        """Refuse one who is known to have used it all, and take nothing."""
        allowance = self._allowance(who)
        if allowance.drawn >= self._most and not allowance.in_hand:
            raise self._too_many()

    def _allowance(self, who: str) -> _Allowance:
        period = self._now() // (1000 * self._seconds)
        if period != self._period:
            self._period = period
            self._allowances.clear()
        return self._allowances[who]

    async def _draw(self, who: str, allowance: _Allowance) -> None:
        before, wanted = allowance.drawn, max(1, self._most // 100)
        if self._count and before < self._most:
            total = await self._count(f"{self._what}:{self._period}:{who}", wanted, self._seconds)
            before = max(before, (total or 0) - wanted)
        allowance.in_hand = max(0, min(wanted, self._most - before))
        allowance.drawn = before + wanted
        if not allowance.in_hand:
            raise self._too_many()

    def _too_many(self) -> RateLimited:
        ends = (self._period + 1) * self._seconds
        return RateLimited(self._what, max(1, ceil(ends - self._now() / 1000)))


class RateLimits:
    """The limits that a server applies to requests, failed sign-ins and sign-ups."""

    def __init__(self, a_second: int, now: Callable[[], int], count: Count | None) -> None:
        self.by_caller = Limit("requests with this token", 10 * a_second, 10, now, count)
        self.by_address = Limit("requests from this address", a_second, 10, now, count)
        self.failed_sign_ins = Limit("failed sign-ins from this address", 20, 60, now, count)
        self.sign_ups = Limit("sign-ups from this address", 100, 3600, now, count)
