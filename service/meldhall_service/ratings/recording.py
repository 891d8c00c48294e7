"""Logging a result, or a correction of one, in its pool.

A pool has no state to decide on but its tables, so its log is locked instead of loaded. Rating
comes after the commit, so that a long re-rating keeps no job waiting.
"""

import asyncio

from msgspec import Struct

from meldhall_engine.rating.pool import ResultLogged
from meldhall_service.accounts import merges
from meldhall_service.projections import jobs
from meldhall_service.ratings import pools
from meldhall_service.ratings.rerate import catch_up
from meldhall_service.ratings.rows import copy_in, result_lines
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store import log
from meldhall_service.store.database import Connection, Write
from meldhall_service.store.leasing import LEASE_MILLISECONDS


@per_worker
def _logging_lock(ctx: AppContext) -> asyncio.Lock:
    return asyncio.Lock()


async def rate(ctx: AppContext, job: jobs.RateResult) -> None:
    """Log a result in its pool, unless that revision is there already, and then rate it."""
    result = job.result
    seated = (player for side in result.sides for player in side)
    pool = job.pool or await pools.pool_of(ctx, seated, three_handed=len(result.sides) == 3)
    # Queueing here first keeps a round's worth of results from holding every connection.
    async with _logging_lock(ctx), ctx.db.acquire() as connection, connection.transaction():
        merged = await merges.load_and_hold(connection)
        await lock_log(connection, pool)
        known = await connection.fetchrow(
            "SELECT revision, at FROM results WHERE pool = $1 AND id = $2", pool, result.id
        )
        if not known or known["revision"] < result.revision:
            await connection.execute(
                "DELETE FROM results WHERE pool = $1 AND id = $2", pool, result.id
            )
            await copy_in(connection, "results", result_lines(pool, [result], merged))
            since = min(result.at, known["at"]) if known else result.at
            await append(connection, pool, ResultLogged(result), since, ctx.now(), "system")
    await catch_up(ctx, pool)


async def lock_log(connection: Connection, pool: str) -> None:
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext($1))", pools.STREAM + pool)


async def append(
    connection: Connection, pool: str, event: Struct, since: int, now: int, actor: str
) -> None:
    """Add an event to a locked log, and mark the pool's ratings out of date from `since` on."""
    stream = pools.STREAM + pool
    tip = await log.read_tip(connection, stream)
    events, writes = [event], [Write("INSERT INTO unrated VALUES ($1, $2)", (pool, since))]
    if tip.version == 0:
        first, row = pools.built_in_first_event(pool)
        events, writes = [first, event], [row, *writes]
    records = log.chain(stream, tip, events, now, actor)
    await log.write(connection, [log.Append(stream, records, now + LEASE_MILLISECONDS, writes)])
