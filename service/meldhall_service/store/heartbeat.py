"""Dates the times when no worker could serve, so that they cost no player any time."""

import asyncio
from collections.abc import Callable

from meldhall_engine.game.clock import Outage
from meldhall_service.store.database import Pool

_BEAT_MILLISECONDS = 400
_OUTAGE_MILLISECONDS = 1500
# Longer than any one turn can be.
_REMEMBERED_MILLISECONDS = 15 * 86_400_000
# It then visits every running clock, and credits it. Waiting for a stream that is being written
# could deadlock, and one that is passed over is credited at its next move or deadline.
_CALL_THE_SWEEPER = """
    UPDATE streams SET due_at = $1
    WHERE id = ANY(ARRAY(SELECT id FROM streams WHERE due_at > $1 FOR UPDATE SKIP LOCKED))
"""


class Heartbeat:
    def __init__(self, pool: Pool, now: Callable[[], int]) -> None:
        self._pool = pool
        self._now = now
        self._last = 0
        self._outages: tuple[Outage, ...] = ()
        self._beating = asyncio.Lock()

    async def outages(self) -> tuple[Outage, ...]:
        """Recent outages, even one that has only just ended: this beats first if a beat is due."""
        if self._is_due():
            async with self._beating:
                # A beat that was held up by an outage is older than its end. The next finds it.
                for _ in range(2):
                    if self._is_due():
                        await self._beat()
        return self._outages

    def _is_due(self) -> bool:
        return abs(self._now() - self._last) >= _BEAT_MILLISECONDS

    async def _beat(self) -> None:
        async with self._pool.acquire() as connection, connection.transaction():
            last = await connection.fetchval("SELECT at FROM heartbeat FOR UPDATE")
            now = self._now()
            if last is not None and now - last > _OUTAGE_MILLISECONDS:
                await connection.execute("INSERT INTO outages VALUES ($1, $2)", last, now)
                await connection.execute(_CALL_THE_SWEEPER, now)
            await connection.execute(
                """
                INSERT INTO heartbeat VALUES (true, $1)
                ON CONFLICT (only_row) DO UPDATE SET at = greatest(heartbeat.at, $1)
                """,
                now,
            )
            rows = await connection.fetch(
                "SELECT began, ended FROM outages WHERE ended > $1", now - _REMEMBERED_MILLISECONDS
            )
        self._last = now
        self._outages = tuple((row["began"], row["ended"]) for row in rows)
