"""Keeps the workers' clocks in step, and dates the times when none of them could serve."""

import asyncio
from typing import NamedTuple

from meldhall_engine.streams.outages import LEAST_SETBACK, Outage
from meldhall_service.store.clock import Clock
from meldhall_service.store.database import DbPool

_BEAT_MILLISECONDS = 400
_OUTAGE_MILLISECONDS = 1500
# For a moment after a setback, a worker that has not yet heard of it writes the old date.
_SETTLING_MILLISECONDS = 3000
_DAY = 86_400_000
# Longer than any one turn can be.
_REMEMBERED_MILLISECONDS = 15 * _DAY

_READ = f"""
    SELECT at, (extract(epoch FROM clock_timestamp()) * 1000)::bigint, ARRAY(
        SELECT (began, ended) FROM outages WHERE ended > at - {_REMEMBERED_MILLISECONDS}
    ) FROM (SELECT max(at) AS at FROM heartbeat) AS latest
"""
# Each beat is one statement, so that a worker that freezes holds no lock. It is made only if
# nobody else has beaten since $1, and gives a row if it was.
_BEAT = """
    INSERT INTO heartbeat VALUES (true, $2)
    ON CONFLICT (only_row) DO UPDATE SET at = $2 WHERE heartbeat.at = $1 RETURNING at
"""
# The sweeper then visits every running clock, and credits it. Waiting for a stream that is being
# written could deadlock, and one that is passed over is credited at its next move or deadline.
_CALL_THE_SWEEPER = """
    UPDATE streams SET due_at = $2 FROM beat
    WHERE id = ANY(ARRAY(SELECT id FROM streams WHERE due_at > $2 FOR UPDATE SKIP LOCKED))
"""
_AFTER_AN_OUTAGE = f"""
    WITH beat AS ({_BEAT}), called AS ({_CALL_THE_SWEEPER})
    INSERT INTO outages SELECT $1, $2 FROM beat ON CONFLICT DO NOTHING RETURNING ended
"""
_STOP_WAITING_FOR_THE_WRONG_DATE = f"""
    called AS ({_CALL_THE_SWEEPER}), jobs AS (
        UPDATE outbox SET run_at = $2 FROM beat WHERE run_at > $2 AND waits_for IS NULL
    ), bots AS (
        UPDATE ladder_entries SET seen_at = $2 FROM beat WHERE seen_at > $2
    )
"""
_ONCE_SETTLED = f"WITH beat AS ({_BEAT}), {_STOP_WAITING_FOR_THE_WRONG_DATE} TABLE beat"
# All that happened under the wrong date counts as one outage.
_AFTER_A_SETBACK = f"""
    WITH beat AS ({_BEAT}), {_STOP_WAITING_FOR_THE_WRONG_DATE}, unreached AS (
        DELETE FROM outages USING beat WHERE ended >= $2 - 1 RETURNING began
    )
    INSERT INTO outages SELECT min(began), $2 - 1 FROM unreached HAVING min(began) < $2 - 1
    UNION ALL SELECT $1, $2 FROM beat RETURNING ended
"""


class TimeWithOutages(NamedTuple):
    """A time, with every recent outage before it."""

    at: int
    outages: tuple[Outage, ...]


class Heartbeat:
    def __init__(self, db: DbPool, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._last = TimeWithOutages(0, ())
        self._beating = asyncio.Lock()
        self._settles_at: int | None = None

    async def reading(self) -> TimeWithOutages:
        """Return the time together with the outages before it, to judge a deadline by.

        They come together, since the machine could sleep between asking for one and the other.
        """
        now = self._clock()
        if not self._is_due(now):
            return TimeWithOutages(now, self._last.outages)
        async with self._beating:
            # A beat that was held up by an outage is older than its end. The next finds it.
            for _ in range(2):
                if self._is_due(self._clock()):
                    await self._beat()
        return self._last

    async def outages(self) -> tuple[Outage, ...]:
        return (await self.reading() if self._is_due(self._clock()) else self._last).outages

    async def reading_since(self, since: int) -> TimeWithOutages:
        """Return the time with every outage `since` then, for a deadline that was set long ago."""
        at = (await self.reading()).at
        sql = "SELECT began, ended FROM outages WHERE ended > $1 OR ended < began"
        return TimeWithOutages(
            at, tuple((row[0], row[1]) for row in await self._db.fetch(sql, since))
        )

    def surely_past(self) -> int:
        """A time that has certainly passed, even if today's date is wrong, for deleting by."""
        at, outages = self._last
        return min([at, *(began for began, ended in outages if ended > at - _DAY)])

    def _is_due(self, now: int) -> bool:
        return abs(now - self._last.at) >= _BEAT_MILLISECONDS

    async def _beat(self) -> None:
        written: int | None = None
        while True:
            ((shared, database_time, outages),) = await self._db.fetch(_READ)
            if written is not None:
                now = written
                break
            now = self._clock.steer(shared, database_time, outages)
            passed = _BEAT_MILLISECONDS if shared is None else now - shared
            settled = self._settles_at is not None and now >= self._settles_at
            if 0 <= passed < _BEAT_MILLISECONDS / 2 and not settled:
                break
            if 0 <= passed <= _OUTAGE_MILLISECONDS:
                if await self._db.fetchval(_ONCE_SETTLED if settled else _BEAT, shared, now):
                    self._settles_at = None if settled else self._settles_at
                    break
            else:
                sql = _AFTER_AN_OUTAGE if passed > 0 else _AFTER_A_SETBACK
                written = now if await self._db.fetchval(sql, shared, now) else None
        if now < self._last.at - LEAST_SETBACK // 2:
            self._settles_at = now + _SETTLING_MILLISECONDS
        self._last = TimeWithOutages(now, tuple(outages))
