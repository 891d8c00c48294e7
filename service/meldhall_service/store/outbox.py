"""Work across streams. A job is stored with the events that call for it, and runs at least once.

Jobs may run twice and in any order. Their tags and fields are stored, so they never change.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import asyncpg
import msgspec

from meldhall_service.store import error_reports
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.leasing import LEASE_MILLISECONDS, run_leased_work
from meldhall_service.store.wakeups import Wakeups

TOPIC = "outbox"

_LONGEST_BACKOFF_MILLISECONDS = 300_000


class Job(msgspec.Struct, frozen=True):
    pass


Handlers = Mapping[type[Job], Callable[[Any], Awaitable[None]]]


def enqueue(job: Job) -> Write:
    """The write that stores a job, to run once it has committed."""
    kind, payload = job.__struct_config__.tag, msgspec.json.encode(job).decode()
    return Write("INSERT INTO outbox (kind, payload) VALUES ($1, $2)", (kind, payload))


def park(job: Job, until: str) -> Write:
    """Store a job that runs only once `release` names the same thing."""
    sql = "INSERT INTO outbox (kind, payload, waits_for, run_at) VALUES ($1, $2, $3, $4)"
    return Write(sql, (*enqueue(job).arguments, until, 2**62))


def release(awaited: str) -> Write:
    """The write that lets the jobs parked until `awaited` run."""
    return Write("UPDATE outbox SET run_at = 0, waits_for = NULL WHERE waits_for = $1", (awaited,))


async def run(db: DbPool, wakeups: Wakeups, now: Callable[[], int], handlers: Handlers) -> None:
    """Run jobs as they fall due, and retry those that fail, until the worker stops."""
    types = {job.__struct_config__.tag: job for job in handlers}

    async def lease(most: int) -> list[asyncpg.Record]:
        return await db.fetch(
            """
            WITH taken AS MATERIALIZED (
                SELECT id FROM outbox WHERE run_at <= $1
                ORDER BY run_at, id LIMIT $3 FOR UPDATE SKIP LOCKED
            )
            UPDATE outbox SET run_at = $1 + $2, attempts = attempts + 1
            FROM taken WHERE outbox.id = taken.id
            RETURNING outbox.id, kind, payload, attempts
            """,
            now(),
            LEASE_MILLISECONDS,
            most,
        )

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

    await run_leased_work(TOPIC, wakeups, lease, perform)
