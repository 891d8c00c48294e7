"""Merging two records of one person, and undoing that.

A merge moves results, and never a right: tokens, sign-ins, seats, bots and a director's office
stay with the record that had them.
"""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from meldhall_engine.refusals import Conflict
from meldhall_service.accounts import merges, people
from meldhall_service.accounts.merges import Merges
from meldhall_service.members import directory, merge_checks
from meldhall_service.members.directory import Member
from meldhall_service.ratings import importing, merged_results
from meldhall_service.ratings.rerate import catch_up
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection

# A record, and all that were merged into it, however indirectly.
_WITH_ITS_OWN = """
    WITH RECURSIVE under (id) AS (
        SELECT $1::text COLLATE "C" UNION SELECT player FROM merges JOIN under ON target = id
    ) SELECT id FROM under
"""
_POINT = "UPDATE players SET merged_into = nullif($2, id) WHERE id = ANY($1)"


async def members_to_merge(
    ctx: AppContext, caller: Caller, player: str, into: str
) -> tuple[Member, Member]:
    """Return the member who would be merged and the one who would be kept, or refuse."""
    record, kept = await directory.get(ctx, caller, player), await directory.get(ctx, caller, into)
    if record.id != player:
        detail = f"That record has been merged into {record.name}. Undo that first."
        raise Conflict("already_merged", detail)
    if record.id == kept.id:
        raise Conflict("same_player", f"Both of those are {kept.name}. Choose another member.")
    # The office would stay with a record that no list shows.
    if record.director or record.id == await people.administrators_player(ctx):
        raise Conflict(
            "keeps_office",
            f"{record.name} is {'a director' if record.director else 'the administrator'}, and a"
            " merge passes on no rights. Merge the other record into this one.",
        )
    names = f"{record.name} and {kept.name}"
    await merge_checks.check_could_be_one_person(ctx, record.records, kept.records, names)
    return record, kept


async def merge(ctx: AppContext, caller: Caller, player: str, into: str) -> Member:
    """Count a record as another's person, in the past too. A repeat changes nothing."""
    directory.check_director(caller)
    async with _changing_merges(ctx) as (connection, merged):
        pools = []
        if merged.into.get(player) != merged.person(into):
            record, kept = await members_to_merge(ctx, caller, player, into)
            sql = "INSERT INTO merges (player, target, at, actor) VALUES ($1, $2, $3, $4)"
            await connection.execute(sql, player, kept.id, ctx.now(), caller.id)
            pools = await _point(ctx, connection, record.records, kept.id)
    for pool in pools:
        await catch_up(ctx, pool)
    return await directory.get(ctx, caller, into)


async def undo(ctx: AppContext, caller: Caller, player: str) -> Member:
    """Make a merged record a person again, with any records that had been merged into it."""
    person = await directory.get(ctx, caller, player, even_if_erased=True)
    async with _changing_merges(ctx) as (connection, merged):
        if player not in merged.into:
            raise Conflict("not_merged", f"{person.name} has not been merged into anybody.")
        await connection.execute("DELETE FROM merges WHERE player = $1", player)
        records = [row[0] for row in await connection.fetch(_WITH_ITS_OWN, player)]
        pools = await _point(ctx, connection, records, player)
    for pool in pools:
        await catch_up(ctx, pool)
    return await directory.get(ctx, caller, player, even_if_erased=True)


@asynccontextmanager
async def _changing_merges(ctx: AppContext) -> AsyncIterator[tuple[Connection, Merges]]:
    """Open a transaction during which no result is logged or imported."""
    async with importing.import_or_merge_transaction(ctx) as connection:
        yield connection, await merges.load_with_exclusive_lock(connection)


async def _point(
    ctx: AppContext, connection: Connection, records: Collection[str], person: str
) -> list[str]:
    """Make these records this person's, and return the pools that need rating."""
    await connection.execute(_POINT, records, person)
    merged = await merges.load(connection)
    return await merged_results.reassign_results(connection, records, merged, ctx.now())
