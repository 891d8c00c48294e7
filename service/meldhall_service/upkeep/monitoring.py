"""How the background work is going: its backlog, and the outbox jobs that keep failing."""

import asyncio
import re
from datetime import datetime
from typing import NamedTuple

import asyncpg
from msgspec import Struct

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Forbidden
from meldhall_service.features import STREAM_KINDS
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window

# One or two failures are ordinary, as when the database restarts.
_ATTEMPTS = 3
_PREFIXES = "|".join(kind.id_prefix for kind in STREAM_KINDS)
_STREAM = re.compile(f'"((?:{_PREFIXES})[0-9a-z_]+)"')


class FailingJob(Struct):
    """`about` has the ids of the games, tournaments and disputes that wait for it."""

    id: str
    kind: str
    about: list[str]
    attempts: int
    next_try: datetime
    error: str


async def failing_jobs(ctx: AppContext, caller: Caller, window: Window) -> Page[FailingJob]:
    """List the outbox jobs that keep failing. Each is tried again until it succeeds."""
    if not caller.is_admin:
        raise Forbidden("not_admin", "Only the administrator looks after the server.")
    rows = await ctx.db.fetch(
        """
        SELECT id, kind, payload, attempts, run_at, last_error FROM outbox
        WHERE id > $1 AND attempts >= $3 AND waits_for IS NULL ORDER BY id LIMIT $2
        """,
        window.offset,
        window.limit + 1,
        _ATTEMPTS,
    )
    return window.of_rows(rows, lambda row: row["id"], _job)


def _job(row: asyncpg.Record) -> FailingJob:
    # Only ids are taken from the payload, which may tell of a game that is still veiled.
    about = sorted(set(_STREAM.findall(row["payload"])))
    error = row["last_error"] or "Its worker stopped, or it ran out of time."
    return FailingJob(
        str(row["id"]), row["kind"], about, row["attempts"], as_datetime(row["run_at"]), error
    )


class Backlog(NamedTuple):
    jobs_waiting: int
    jobs_failing: int
    streams_overdue: int


async def backlog(ctx: AppContext) -> Backlog:
    """Count the jobs and streams that are waiting. Any worker gives the same answer."""
    async with asyncio.timeout(2):
        row = await ctx.db.fetchrow(
            """
        SELECT count(*), count(last_error),
            (SELECT count(*) FROM streams WHERE due_at < $1 - 1000::bigint)
        FROM outbox WHERE waits_for IS NULL
        """,
            ctx.now(),
        )
    assert row is not None
    return Backlog(*row)
