"""Work across streams. A job is stored with the events that call for it, and runs at least once.

Jobs may run twice and in any order. Their tags and fields are stored, so they never change.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, ClassVar

import asyncpg
import msgspec

from meldhall_service.store import error_reports
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.leasing import LEASE_MILLISECONDS, run_leased_work
from meldhall_service.store.wakeups import Wakeups

TOPIC = "outbox"

_LONGEST_BACKOFF_MILLISECONDS = 300_000
_LOW_PRIORITY_AT_ONCE = 2


class Job(msgspec.Struct, frozen=True):
    # Only a few of these run at once, so that a backlog of them delays no other job.
    is_low_priority: ClassVar[bool] = False


Handlers = Mapping[type[Job], Callable[[Any], Awaitable[None]]]


def enqueue(job: Job) -> Write:
    """The write that stores a job, to run once it has committed."""
    kind, payload = job.__struct_config__.tag, msgspec.json.encode(job).decode()
    return Write("INSERT INTO outbox (kind, payload) VALUES ($1, $2)", (kind, payload))


def enqueue_parked(job: Job, until: str) -> Write:
    """Store a job that runs only once `release` names the same thing."""
    sql = "INSERT INTO outbox (kind, payload, waits_for, run_at) VALUES ($1, $2, $3, $4)"
    return Write(sql, (*enqueue(job).arguments, until, 2**62))


def release(awaited: str) -> Write:
    """The write that lets the jobs parked until `awaited` run."""
    return Write("UPDATE outbox SET run_at = 0, waits_for = NULL WHERE waits_for = $1", (awaited,))


async def run(db: DbPool, wakeups: Wakeups, now: Callable[[], int], handlers: Handlers) -> None:
    """Run jobs as they fall due, and retry those that fail, until the worker stops."""
    types = {job.__struct_config__.tag: job for job in handlers}
    low_kinds = [tag for tag, job in types.items() if job.is_low_priority]
    running_low: set[int] = set()

    async def lease(most: int) -> list[asyncpg.Record]:
        rows = await db.fetch(
            """
            WITH usual AS MATERIALIZED (
                SELECT id FROM outbox WHERE run_at <= $1 AND kind <> ALL($4)
                ORDER BY run_at, id LIMIT $3 FOR UPDATE SKIP LOCKED
            ), low AS MATERIALIZED (
                SELECT id FROM outbox WHERE run_at <= $1 AND kind = ANY($4) AND id <> ALL($6)
                ORDER BY run_at, id LIMIT least($5, $3 - (SELECT count(*) FROM usual))
                FOR UPDATE SKIP LOCKED
            )
            UPDATE outbox SET run_at = $1 + $2, attempts = attempts + 1
            FROM (TABLE usual UNION ALL TABLE low) AS taken WHERE outbox.id = taken.id
            RETURNING outbox.id, kind, payload, attempts
            """,
            now(),
            LEASE_MILLISECONDS,
            most,
            low_kinds,
            _LOW_PRIORITY_AT_ONCE - len(running_low),
            list(running_low),
        )
        running_low.update(row["id"] for row in rows if row["kind"] in low_kinds)
        return rows

    async def perform_in_turn(row: asyncpg.Record) -> None:
        try:
            await perform(row)
        finally:
            if row["id"] in running_low:
                running_low.remove(row["id"])
                wakeups.wake_here([TOPIC])

    async def perform(row: asyncpg.Record) -> None:
        try:
            job = msgspec.json.decode(row["payload"], type=types[row["kind"]])
            await handlers[type(job)](job)
        except Exception as error:
            backoff = min(250 << min(row["attempts"], 20), _LONGEST_BACKOFF_MILLISECONDS)
            await db.execute(
                "UPDATE outbox SET run_at = $2, last_error = $3 WHERE id = $1",
                row["id"],
                now() + backoff,
                error_reports.summary(error),
            )
            raise
        await db.execute("DELETE FROM outbox WHERE id = $1", row["id"])

    await run_leased_work(TOPIC, wakeups, lease, perform_in_turn)
