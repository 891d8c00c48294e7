"""The list of members, and changing what is kept about one. All of it is for directors."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_service.accounts import players, tags
from meldhall_service.accounts.name_matching import known_players, name_key
from meldhall_service.accounts.players import Player
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.texts import clean_name, clean_text

LONGEST_NOTES = 2000

_PEOPLE = """
    SELECT id, name, director, notes, former_names FROM players
    WHERE id = ANY($1) ORDER BY array_position($1, id)
"""
_MERGED = """
    SELECT merged_into, id, name, notes, at FROM players JOIN merges ON player = id
    WHERE merged_into = ANY($1) ORDER BY at, number
"""
_IS_GUEST = "SELECT guest FROM players WHERE id = $1"
# The last ten names are kept, so that a file which has an old one gets a question.
_RENAME = """
    UPDATE players SET name = $2, former_names = (name || array_remove(former_names, $2))[:10]
    WHERE id = $1 AND name <> $2
"""


class MergedRecord(Struct):
    """Another record of a member, with the name and notes that it had."""

    id: str
    name: str
    notes: str
    merged_at: datetime


class Member(Struct, kw_only=True):
    """A person, with what only directors may see. `merged` are their other records."""

    id: str
    name: str
    director: bool
    tags: list[str]
    notes: str
    former_names: list[str]
    merged: list[MergedRecord]

    @property
    def records(self) -> list[str]:
        return [self.id, *(record.id for record in self.merged)]


class PlayerDetails(Player):
    """A player. Only a director is given a member's `tags` and `notes`.

    A record that is `merged_into` another counts as that player, and has their name.
    """

    tags: list[str] | UnsetType = UNSET
    notes: str | UnsetType = UNSET


def check_director(caller: Caller) -> None:
    if not caller.director:
        raise Forbidden("not_director", "The members' list is for directors.")


async def search(
    ctx: AppContext, caller: Caller, words: str, tag: str | None, window: Window
) -> Page[Member]:
    """List members by name: those who have this tag, and these words in any name of theirs."""
    check_director(caller)
    ids = (await known_players(ctx, with_bots=False)).search(words)
    if tag:
        held, wanted = await tags.of_players(ctx.db, ids), name_key(tag)
        ids = [id_ for id_ in ids if wanted in map(name_key, held[id_])]
    page = window.of(ids)
    return Page(await _load(ctx, page.items), page.next)


async def get(ctx: AppContext, caller: Caller, id_: str, *, even_if_erased: bool = False) -> Member:
    """Return the member whom a record belongs to."""
    check_director(caller)
    player = await players.get(ctx, id_)
    if player.kind != "human" or await ctx.db.fetchval(_IS_GUEST, id_):
        raise Conflict("not_a_member", f"{player.name} is a bot or a guest, and not a member.")
    if player.erased and not even_if_erased:
        raise Conflict("erased", "This player has been erased.")
    return (await _load(ctx, [player.merged_into or id_]))[0]


async def details(ctx: AppContext, viewer: Caller | None, id_: str) -> PlayerDetails:
    """Return any player, with as much as this viewer may see."""
    player = await players.get(ctx, id_)
    if not (viewer and viewer.director and player.kind == "human"):
        return PlayerDetails(**asdict(player))
    (member,) = await _load(ctx, [player.merged_into or id_])
    return PlayerDetails(**asdict(player), tags=member.tags, notes=member.notes)


async def change(
    ctx: AppContext,
    caller: Caller,
    id_: str,
    *,
    name: str | None = None,
    new_tags: Sequence[str] | None = None,
    notes: str | None = None,
) -> None:
    """Change what is given. A director changes a member, and a bot's owner may rename it."""
    player = await players.get(ctx, id_)
    if player.kind == "bot" and new_tags is None and notes is None:
        await players.check_may_manage(ctx, caller, id_)
    else:
        id_ = (await get(ctx, caller, id_)).id
    async with ctx.db.acquire() as connection, connection.transaction():
        await _lock_unerased(connection, id_)
        if name is not None:
            await connection.execute(_RENAME, id_, clean_name(name))
        if new_tags is not None:
            await tags.replace(connection, id_, new_tags)
        if notes is not None:
            notes = clean_text(notes, "note") if notes.strip() else ""
            await connection.execute("UPDATE players SET notes = $2 WHERE id = $1", id_, notes)


async def set_tag(
    ctx: AppContext, caller: Caller, ids: Sequence[str], tag: str, *, held: bool
) -> None:
    """Give one tag to these members, or take it from them: all of them, or none."""
    people = sorted({(await get(ctx, caller, id_)).id for id_ in dict.fromkeys(ids)})
    async with ctx.db.acquire() as connection, connection.transaction():
        for person in people:
            await _lock_unerased(connection, person)
            others = set((await tags.of_players(connection, [person]))[person]) - {
                tags.normalise_tag(tag)
            }
            await tags.replace(connection, person, others | {tag} if held else others)


async def _lock_unerased(connection: Connection, id_: str) -> None:
    """Lock a player's row, so that nothing written to it outlives an erasure at the same moment."""
    if await connection.fetchval("SELECT erased FROM players WHERE id = $1 FOR UPDATE", id_):
        raise Conflict("erased", "This player has been erased.")


async def _load(ctx: AppContext, ids: list[str]) -> list[Member]:
    held = await tags.of_players(ctx.db, ids)
    found = {
        row["id"]: Member(**row, tags=held[row["id"]], merged=[])
        for row in await ctx.db.fetch(_PEOPLE, ids)
    }
    for person, id_, name, notes, at in await ctx.db.fetch(_MERGED, ids):
        found[person].merged.append(MergedRecord(id_, name, notes, as_datetime(at)))
    return list(found.values())
