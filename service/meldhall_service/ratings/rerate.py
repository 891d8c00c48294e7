"""Bringing a pool's ratings up to its log.

A new result, a late one and a correction all take the same path. Each leaves its time in `unrated`;
the games from the earliest such time are undone, by their `priors`, and rated forward again.
Readers see the old ratings until the new ones commit.
"""

from meldhall_service.ratings import pools
from meldhall_service.ratings.replay import replay, subjects_touched
from meldhall_service.ratings.rows import BULK_SECONDS, column_as_lines_sql, copy_in
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.runtime.process_pool import ProcessPool
from meldhall_service.store.database import Connection, allow_idle_transaction
from meldhall_service.store.leasing import LEASE_MILLISECONDS

# About 100 games, which take less time than starting a process would.
_FEW_BYTES = 80_000

_CLAIM = (
    "WITH taken AS (DELETE FROM unrated WHERE pool = $1 RETURNING at) SELECT min(at) FROM taken"
)
_UNDO = f"""
    WITH undone AS (DELETE FROM priors WHERE pool = $1 AND at >= $2 RETURNING *)
    SELECT {column_as_lines_sql("skills", "ORDER BY at DESC, result DESC")} FROM undone
"""
_RESULTS = f"""
    SELECT {column_as_lines_sql("body", "ORDER BY at, id")} FROM results
    WHERE pool = $1 AND at >= $2
"""
_EVERYBODY = f"SELECT {column_as_lines_sql('skill')} FROM ratings WHERE pool = $1"
_WITH_PARTNERS = f"""
    {_EVERYBODY} AND subject = ANY(ARRAY(
        SELECT unnest(players || subject) FROM ratings WHERE pool = $1 AND players && $2
    ))
"""


@per_worker
def rating_processes(ctx: AppContext) -> ProcessPool:
    """Processes for long re-ratings and imports, at full priority since a transaction waits."""
    return ctx.add_process_pool(ProcessPool(3, niceness=0, reuse=False))


async def catch_up(ctx: AppContext, pool: str) -> None:
    """Rate whatever a pool has logged. If another task is at it, leave the rest to that one."""
    while await ctx.db.fetchval("SELECT true FROM unrated WHERE pool = $1 LIMIT 1", pool):
        async with ctx.db.acquire() as connection, connection.transaction():
            lock = "SELECT pg_try_advisory_xact_lock(hashtext($1))"
            if not await connection.fetchval(lock, f"rating {pool}"):
                return
            if (since := await connection.fetchval(_CLAIM, pool)) is not None:
                await _rerate(ctx, connection, pool, since)


async def on_due(ctx: AppContext, stream: str) -> tuple[int, int | None]:
    """Catch a pool up soon after each append, in case whoever was rating it has died."""
    pool = stream.removeprefix(pools.STREAM)
    await catch_up(ctx, pool)
    ((version, behind),) = await ctx.db.fetch(
        "SELECT version, EXISTS (SELECT FROM unrated WHERE pool = $2) FROM streams WHERE id = $1",
        stream,
        pool,
    )
    return version, ctx.now() + LEASE_MILLISECONDS if behind else None


async def _rerate(ctx: AppContext, connection: Connection, pool: str, since: int) -> None:
    model = await pools.model_of(connection, pool)
    undone = await connection.fetchval(_UNDO, pool, since, timeout=BULK_SECONDS)
    results = await connection.fetchval(_RESULTS, pool, since, timeout=BULK_SECONDS)
    if len(undone) + len(results) < _FEW_BYTES:
        touched = list(subjects_touched(undone, results))
        current = await connection.fetchval(_WITH_PARTNERS, pool, touched)
    else:
        current = await connection.fetchval(_EVERYBODY, pool, timeout=BULK_SECONDS)
    # Reading a rating is less work than rating a game, and a large night has thousands.
    if len(undone) + len(results) + len(current) // 4 < 2 * _FEW_BYTES:
        replayed = replay(pool, model, current, undone, results)
    else:
        await allow_idle_transaction(connection)
        replayed = await rating_processes(ctx).run(
            Account(pool), replay, pool, model, current, undone, results
        )
    await connection.execute(
        "DELETE FROM ratings WHERE pool = $1 AND subject = ANY(string_to_array($2, ','))",
        pool,
        replayed.changed,
        timeout=BULK_SECONDS,
    )
    await copy_in(connection, "ratings", replayed.ratings)
    await copy_in(connection, "priors", replayed.priors)
