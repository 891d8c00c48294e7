"""Bringing a club's past results into a pool, all or nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import Raw, Struct

from meldhall_engine.rating.pool import ResultsImported
from meldhall_engine.refusals import Forbidden, Invalid
from meldhall_service.accounts import merges
from meldhall_service.accounts.name_matching import known_players
from meldhall_service.imports import saved_choices
from meldhall_service.ratings import pools, recording
from meldhall_service.ratings.import_plan import (
    ImportPlan,
    ImportTerms,
    ResultsImport,
    StoredResults,
    plan_import,
)
from meldhall_service.ratings.rerate import catch_up, rating_processes
from meldhall_service.ratings.rows import BULK_SECONDS, IMPORTED, column_as_lines_sql, copy_in
from meldhall_service.ratings.sheet_columns import RESULTS
from meldhall_service.runtime.callers import Account, Caller
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.spreadsheets.reading import NotImported
from meldhall_service.store.database import Connection, allow_idle_transaction

_EARLIER = f"""
    SELECT {column_as_lines_sql("coalesce(logged, body)", "ORDER BY at")} FROM results
    WHERE pool = $1 AND starts_with(id, '{IMPORTED}_')
"""
_LIVE = f"""
    SELECT {column_as_lines_sql("body")} FROM results
    WHERE pool = $1 AND NOT starts_with(id, '{IMPORTED}_')
"""
_ERASED = "SELECT coalesce(array_agg(id), '{}') FROM players WHERE erased"
_ELSEWHERE = f"""
    SELECT {column_as_lines_sql("body", "ORDER BY at")} FROM results
    WHERE pool <> $1 AND starts_with(id, '{IMPORTED}_') AND subjects && $2
"""


class _Encoded(Struct, tag=ResultsImported.__struct_config__.tag):
    """`ResultsImported`, with its results already written out."""

    results: Raw


@per_worker
def _import_lock(ctx: AppContext) -> asyncio.Lock:
    return asyncio.Lock()


@asynccontextmanager
async def import_or_merge_transaction(ctx: AppContext) -> AsyncIterator[Connection]:
    """Open a transaction once no other import or merge is under way. It may take long."""
    async with _import_lock(ctx), ctx.db.acquire() as connection, connection.transaction():
        await allow_idle_transaction(connection)
        await connection.execute(
            "SELECT pg_advisory_xact_lock(hashtext('importing'))", timeout=BULK_SECONDS
        )
        yield connection


def check_may_import(caller: Caller) -> None:
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator imports results.")


async def import_results(
    ctx: AppContext,
    caller: Caller,
    data: bytes,
    choices: Choices,
    terms: ImportTerms,
    *,
    preview: bool,
) -> ResultsImport:
    """Import a file of past results into a pool, or with `preview` only report on it."""
    check_may_import(caller)
    pool = await pools.get(ctx, terms.pool)
    pools.check_seats(pool, 4)
    if pool.built_in and pool.id != "people":
        raise Invalid("built_in_pool", "Import into people, or into a pool that a host has added.")
    upload = await saved_choices.upload_with_saved_choices(ctx, caller, RESULTS, data, choices)
    # One at a time, or a file sent twice at once would make two players of each new name.
    async with import_or_merge_transaction(ctx) as connection:
        known = await known_players(ctx, with_bots=not pool.built_in)
        earlier = await connection.fetchval(_EARLIER, pool.id, timeout=BULK_SECONDS)
        live = await connection.fetchval(_LIVE, pool.id, timeout=BULK_SECONDS)
        erased, elsewhere = await connection.fetchval(_ERASED), b""
        if erased:
            elsewhere = await connection.fetchval(_ELSEWHERE, pool.id, erased, timeout=BULK_SECONDS)
        merged = await merges.load(connection)
        stored = StoredResults(known, merged, frozenset(erased), earlier, live, elsewhere)
        planned = await rating_processes(ctx).run(
            Account(pool.id), plan_import, upload, terms, stored, ctx.now()
        )
        report = planned.report
        if preview:
            for player in report.new_players:
                player.id = None
            return report
        if report.errors or report.questions:
            raise NotImported(report.errors, report.questions, report.reading)
        await _store(connection, pool.id, planned, ctx.now(), caller.id)
    await saved_choices.save(ctx, caller, RESULTS, planned.headings, planned.kept)
    await catch_up(ctx, pool.id)
    report.imported = True
    return report


async def _store(
    connection: Connection, pool: str, planned: ImportPlan, now: int, actor: str
) -> None:
    if planned.since is None:
        return
    await connection.executemany(
        "INSERT INTO players (id, name, kind) VALUES ($1, $2, 'human')",
        [(player.id, player.name) for player in planned.report.new_players],
    )
    await connection.execute(
        "DELETE FROM results WHERE pool = $1 AND id = ANY(string_to_array($2, ','))",
        pool,
        planned.replaced,
        timeout=BULK_SECONDS,
    )
    await copy_in(connection, "results", planned.lines)
    # Only now, so that the results of live games wait for as short a time as can be.
    await recording.lock_log(connection, pool)
    events = [_Encoded(Raw(planned.body))]
    await recording.append(connection, pool, events, planned.since, now, actor)
