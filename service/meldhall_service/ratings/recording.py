"""Logging results, and corrections of them, in their pools.

A pool has no state to decide on but its tables, so its log is locked instead of loaded. Rating
comes after the commit, so that a long re-rating keeps no job waiting.
"""

import asyncio
from collections.abc import Sequence

from msgspec import Struct

from meldhall_engine.rating.pool import ResultLogged
from meldhall_engine.scores.results import Result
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
    await log_and_rate_results(ctx, jobs.RateResults((job.result,), job.pool))


async def log_and_rate_results(ctx: AppContext, job: jobs.RateResults) -> None:
    """Log results in their pools, but for revisions that are there already, and then rate them."""
    by_pool = (
        {job.pool: job.results}
        if job.pool
        else await pools.group_by_built_in_pool(ctx, job.results)
    )
    for pool, results in by_pool.items():
        # Queueing here first keeps a crowd of jobs from holding every connection.
        async with _logging_lock(ctx), ctx.db.acquire() as connection, connection.transaction():
            await _log_new(connection, pool, results, ctx.now())
        await catch_up(ctx, pool)


async def _log_new(connection: Connection, pool: str, results: Sequence[Result], now: int) -> None:
    merged = await merges.load_with_shared_lock(connection)
    await lock_log(connection, pool)
    latest = {each.id: each for each in sorted(results, key=lambda each: each.revision)}
    sql = "SELECT id, revision, at FROM results WHERE pool = $1 AND id = ANY($2)"
    known = {row["id"]: row for row in await connection.fetch(sql, pool, list(latest))}
    new = [
        r for id_, r in latest.items() if id_ not in known or known[id_]["revision"] < r.revision
    ]
    if not new:
        return
    replaced = [each.id for each in new if each.id in known]
    if replaced:
        sql = "DELETE FROM results WHERE pool = $1 AND id = ANY($2)"
        await connection.execute(sql, pool, replaced)
    await copy_in(connection, "results", result_lines(pool, new, merged))
    since = min([each.at for each in new] + [known[id_]["at"] for id_ in replaced])
    await append(connection, pool, [ResultLogged(each) for each in new], since, now, "system")


async def lock_log(connection: Connection, pool: str) -> None:
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext($1))", pools.STREAM + pool)


async def append(
    connection: Connection, pool: str, events: Sequence[Struct], since: int, now: int, actor: str
) -> None:
    """Add events to a locked log, and mark the pool's ratings out of date from `since` on."""
    stream = pools.STREAM + pool
    tip = await log.read_tip(connection, stream)
    writes = [Write("INSERT INTO unrated VALUES ($1, $2)", (pool, since))]
    if tip.version == 0:
        first, row = pools.built_in_first_event(pool)
        events, writes = [first, *events], [row, *writes]
    records = log.chain(stream, tip, events, now, actor)
    await log.write(connection, [log.Append(stream, records, now + LEASE_MILLISECONDS, writes)])
