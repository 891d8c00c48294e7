"""A queue in which accounts take turns, however much each has waiting."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from meldhall_service.runtime.callers import Account

# How many turns may pass before an ordinary account is level with those that go first.
HEAD_START = 8


@dataclass
class _Lane:
    since_turn: int
    running: int = 0
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class FairQueue:
    """Hands out `places` in turn, of which one account may hold `each` at a time."""

    def __init__(self, places: int, each: int) -> None:
        self._free, self._each = places, each
        self._turn = 0
        self._lanes: dict[Account, _Lane] = {}

    def count(self, account: Account | None = None) -> int:
        """How much is running or waiting: of one account's, or of everybody's."""
        lanes = (lane for each, lane in self._lanes.items() if account in (None, each))
        return sum(lane.running + len(lane.waiting) for lane in lanes)

    @asynccontextmanager
    async def place(self, account: Account) -> AsyncIterator[None]:
        """Wait for the account's turn, and hold a place until the block ends."""
        # A newcomer goes before the account that has just had a turn.
        lane = self._lanes.setdefault(account, _Lane(self._turn - 1))
        called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        lane.waiting.append(called)
        self._call_next()
        try:
            # Shielded, so that `called` is done only if a place was given.
            await asyncio.shield(called)
            yield
        finally:
            if called.done():
                lane.running, self._free = lane.running - 1, self._free + 1
            else:
                lane.waiting.remove(called)
            if not (lane.running or lane.waiting):
                del self._lanes[account]
            self._call_next()

    def _call_next(self) -> None:
        ready = [
            (lane.since_turn - HEAD_START * account.first, lane)
            for account, lane in self._lanes.items()
            if lane.waiting and lane.running < self._each
        ]
        if self._free and ready:
            _, lane = min(ready, key=lambda each: each[0])
            self._turn += 1
            lane.since_turn = self._turn
            lane.running, self._free = lane.running + 1, self._free - 1
            lane.waiting.popleft().set_result(None)
