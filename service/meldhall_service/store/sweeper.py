"""Attends to streams when they fall due: a deadline, or a house bot's turn."""

from collections.abc import Awaitable, Callable

import asyncpg

from meldhall_service.store.database import DbPool
from meldhall_service.store.heartbeat import Heartbeat
from meldhall_service.store.leasing import LEASE_MILLISECONDS, run_leased_work
from meldhall_service.store.wakeups import Wakeups

TOPIC = "sweeper"

# Does what is due, and answers with the stream's version and when it is next due.
DueHandler = Callable[[str], Awaitable[tuple[int, int | None]]]


async def run(
    db: DbPool, wakeups: Wakeups, now: Callable[[], int], heartbeat: Heartbeat, attend: DueHandler
) -> None:
    """Lease each stream that has fallen due and hand it to `attend`, until the worker stops."""

    async def lease(most: int) -> list[asyncpg.Record]:
        await heartbeat.outages()  # Asking is what keeps it beating.
        return await db.fetch(
            """
            WITH taken AS MATERIALIZED (
                SELECT id FROM streams WHERE due_at <= $1
                ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED
            )
            UPDATE streams SET due_at = $1 + $2 FROM taken WHERE streams.id = taken.id
            RETURNING streams.id, version
            """,
            now(),
            LEASE_MILLISECONDS,
            most,
        )

    async def perform(row: asyncpg.Record) -> None:
        version, due_at = await attend(row["id"])
        # An append sets the next time itself. With none, the lease is still in its place.
        if version == row["version"]:
            await set_due(db, row["id"], version, due_at)

    await run_leased_work(TOPIC, wakeups, lease, perform)


async def set_due(db: DbPool, stream: str, version: int, due_at: int | None) -> None:
    """Set when a stream is next due, unless it has moved on from `version`."""
    sql = "UPDATE streams SET due_at = $3 WHERE id = $1 AND version = $2"
    await db.execute(sql, stream, version, due_at)
