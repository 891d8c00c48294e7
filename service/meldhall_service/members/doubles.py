"""Members whose names are so alike that they may be one person."""

import asyncio

from msgspec import Struct

from meldhall_engine.refusals import Conflict
from meldhall_service.accounts import merges
from meldhall_service.accounts.name_matching import KnownPlayers, known_players
from meldhall_service.imports.similar_names import Likeness, SimilarNameIndex, people_like
from meldhall_service.members import directory
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window

_MOST_NAMED = 8
_TOLD_APART = "SELECT id, unnest(distinct_from) FROM players"
_TELL_APART = """
    UPDATE players SET distinct_from = array_remove(distinct_from, $2) || $2::text WHERE id = $1
"""


class Namesake(Struct):
    """A member whose name is like another."""

    id: str
    name: str


class Double(Struct):
    """Two members who may be one person. `player` was added after `like`."""

    player: Namesake
    like: Namesake


async def with_similar_name(
    ctx: AppContext, caller: Caller, name: str, but: str = ""
) -> list[Namesake]:
    """List the members whom a name may mean, the likest first.

    For the name of the member `but`, leave out that member and those told apart from them.
    """
    directory.check_director(caller)
    known = await known_players(ctx, with_bots=False)
    found = [id_ for id_ in people_like(name, known) if id_ != but]
    apart = await _told_apart(ctx) if found else set()
    found = [id_ for id_ in found if frozenset((id_, but)) not in apart]
    return [Namesake(id_, known.names[id_]) for id_ in found[:_MOST_NAMED]]


async def list_all(ctx: AppContext, caller: Caller, window: Window) -> Page[Double]:
    """List the pairs that no director has told apart, the likest first and then the newest."""
    directory.check_director(caller)
    known = await known_players(ctx, with_bots=False)
    return window.of(await asyncio.to_thread(_pairs, known, await _told_apart(ctx)))


async def mark_as_different_people(ctx: AppContext, caller: Caller, one: str, other: str) -> None:
    """Note that two members are two people, so that they are no longer listed as a double."""
    ids = [(await directory.get(ctx, caller, id_)).id for id_ in (one, other)]
    if ids[0] == ids[1]:
        raise Conflict("same_player", "Those are one member. If that is wrong, undo the merge.")
    await ctx.db.execute(_TELL_APART, *ids)


async def _told_apart(ctx: AppContext) -> set[frozenset[str]]:
    merged = await merges.load(ctx.db)
    return {frozenset(map(merged.person, row)) for row in await ctx.db.fetch(_TOLD_APART)}


def _pairs(known: KnownPlayers, apart: set[frozenset[str]]) -> list[Double]:
    earlier = SimilarNameIndex()
    found: list[tuple[Likeness, Double]] = []
    for id_, name in known.names.items():
        for other, likeness in earlier.find(name).items():
            if frozenset((id_, other)) not in apart:
                pair = Double(Namesake(id_, name), Namesake(other, known.names[other]))
                found.append((likeness, pair))
        earlier.add(id_, name)
    return [pair for _, pair in sorted(found, key=lambda each: each[0])][::-1]
