"""People and bots, their tokens, and erasing them."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict, Forbidden, Invalid, NotFound
from meldhall_service.accounts import issuers, merges, tokens
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Write, commit, run_writes
from meldhall_service.store.ids import could_be_id, new_id
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.store.texts import ERASED, clean_name

Kind = Literal["human", "bot"]

# A merged record goes by its person's name.
_COLUMNS = """
    id, coalesce((SELECT name FROM players AS kept WHERE kept.id = players.merged_into), name),
    kind, owner, director, erased, merged_into
"""
_INSERT = "INSERT INTO players (id, name, kind, owner, director) VALUES ($1, $2, $3, $4, $5)"
_ERASE = """
    UPDATE players SET name = $2, erased = true, tags = '{}', notes = '', former_names = '{}'
    WHERE id = $1
"""
# Nothing says whose the filters' values are, so each filter asks about its values afresh.
_FORGET_IN_IMPORTS = """
    WITH spellings AS (DELETE FROM import_spellings WHERE player = $1)
    UPDATE import_choices SET cell_values = '{}' WHERE cell_values <> '{}'
"""


class Player(Struct):
    """A record that is `merged_into` another counts as that player, and has their name."""

    id: str
    name: str
    kind: Kind
    owner: str | None
    director: bool
    erased: bool
    merged_into: str | None


class Credential(Struct):
    """The token is shown only this once: the reply to a repeated request has null in its place."""

    id: str
    token: str | None


async def register(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    *,
    name: str,
    kind: Kind,
    owner: str | None,
    director: bool,
) -> Credential:
    """Add a person or a bot, with a first token."""
    if kind == "human" and not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator adds people.")
    if director and not caller.is_admin:
        raise Forbidden("not_admin", "Only the administrator appoints directors.")
    if not caller.is_admin and owner not in (None, caller.id):
        raise Forbidden("not_admin", "Only the administrator adds a bot for somebody else.")
    if kind == "bot" and not caller.is_admin:
        owner = caller.id
    if owner is not None:
        # A bot's bot belongs to the same person, or one owner could pass for several.
        owner = (await get(ctx, owner)).owner or owner
        if kind != "bot" or is_house(owner):
            raise Invalid("bad_owner", "Only a bot has an owner, and a house bot cannot be one.")
    name, id_, token = clean_name(name), new_id("p"), tokens.new_token()

    async def insert(*writes: Write) -> None:
        async with ctx.db.acquire() as connection, connection.transaction():
            await run_writes(connection, writes)
            await connection.execute(_INSERT, id_, name, kind, owner, director)
            await tokens.store(connection, new_id("k"), id_, token, ctx.now())

    made = await run_once(ctx.db, key, id_, insert)
    return Credential(made, token if made == id_ else None)


async def sign_up(ctx: AppContext, name: str) -> Credential:
    if not ctx.settings.open_signup:
        raise Forbidden(
            "signup_closed",
            "This server does not take sign-ups. Ask its host for a token (`meldhall player add`),"
            " or to run `meldhall serve --open-signup`.",
        )
    return await register(ctx, ADMIN, None, name=name, kind="human", owner=None, director=False)


async def bots_of(ctx: AppContext, owner: str) -> tuple[str, ...]:
    rows = await ctx.db.fetch("SELECT id FROM players WHERE owner = $1", owner)
    return tuple(row["id"] for row in rows)


async def find(ctx: AppContext, ids: Iterable[str]) -> dict[str, Player]:
    """These players by id, all of whom must exist."""
    wanted = list(ids)
    sql = f"SELECT {_COLUMNS} FROM players WHERE id = ANY($1)"
    rows = await ctx.db.fetch(sql, [id_ for id_ in wanted if could_be_id(id_)])
    found = {row["id"]: Player(*row) for row in rows}
    for id_ in wanted:
        if id_ not in found:
            hint = f" The house bots are {', '.join(HOUSE_BOTS)}." if is_house(id_) else ""
            raise NotFound("unknown_player", f"There is no player {id_[:64]!r}.{hint}")
    return found


async def find_unerased(ctx: AppContext, ids: Iterable[str]) -> dict[str, Player]:
    """Return these players by id, and refuse any who has been erased."""
    found = await find(ctx, ids)
    if erased := [player.id for player in found.values() if player.erased]:
        raise Conflict("erased", f"{erased[0]} has been erased, and could never make a move.")
    return found


def prepare_new_person(name: str) -> tuple[str, Write]:
    """Return the id and the insert for a person from a list of names, who has no token yet."""
    id_ = new_id("p")
    sql = "INSERT INTO players (id, name, kind) VALUES ($1, $2, 'human')"
    return id_, Write(sql, (id_, clean_name(name)))


async def get(ctx: AppContext, id_: str) -> Player:
    return (await find(ctx, [id_]))[id_]


async def nobody_has_joined(ctx: AppContext) -> bool:
    """Whether there are no players but for the house's bots and guests."""
    sql = "SELECT true FROM players WHERE id LIKE 'p%' AND NOT guest LIMIT 1"
    return not await ctx.db.fetchval(sql)


async def list_all(ctx: AppContext, window: Window) -> Page[Player]:
    sql = f"""
        SELECT number, {_COLUMNS} FROM players
        WHERE number > $1 AND NOT guest AND merged_into IS NULL ORDER BY number LIMIT $2
    """
    rows = await ctx.db.fetch(sql, window.offset, window.limit + 1)
    return window.of_rows(rows, lambda row: row["number"], lambda row: Player(*row[1:]))


async def issue_token(
    ctx: AppContext, caller: Caller, key: RequestKey | None, player: str
) -> Credential:
    if (await check_may_manage(ctx, caller, player)).erased:
        raise Conflict("erased", "This player has been erased.")
    await issuers.check_may_issue_link_or_token(ctx, caller, player)
    id_, token = new_id("k"), tokens.new_token()

    async def insert(*writes: Write) -> None:
        async with ctx.db.acquire() as connection, connection.transaction():
            await run_writes(connection, writes)
            await tokens.store(connection, id_, player, token, ctx.now())

    made = await run_once(ctx.db, key, id_, insert)
    return Credential(made, token if made == id_ else None)


async def list_tokens(
    ctx: AppContext, caller: Caller, player: str, window: Window
) -> Page[tokens.TokenInfo]:
    await check_may_manage(ctx, caller, player)
    return await tokens.list_live(ctx, player, window)


async def revoke_token(ctx: AppContext, caller: Caller, player: str, token_id: str) -> None:
    await check_may_manage(ctx, caller, player)
    await tokens.revoke(ctx, player, token_id)


async def erase(ctx: AppContext, caller: Caller, player: str) -> None:
    """Remove a person from everything but the log, which has only their id and salted hashes."""
    await check_may_manage(ctx, caller, player)
    records = (await merges.load(ctx.db)).records(player)
    # A merged record's own sign-in has no say over the person's other records.
    if player != records[0] and not caller.is_admin:
        records = [player]
    await commit(ctx.db, *(write for id_ in records for write in erasure_writes(id_)))


def erasure_writes(player: str) -> list[Write]:
    """The statements that remove a player's name, texts and secrets."""
    return [
        Write(_ERASE, (player, ERASED)),
        Write("DELETE FROM texts WHERE people @> ARRAY[$1]", (player,)),
        Write("DELETE FROM entry_requests WHERE people @> ARRAY[$1]", (player,)),
        Write("DELETE FROM import_choices WHERE owner = $1", (player,)),
        Write(_FORGET_IN_IMPORTS, (player,)),
        Write("DELETE FROM tokens WHERE player = $1", (player,)),
        Write("DELETE FROM passes WHERE player = $1", (player,)),
        # These hold unsalted hashes of requests, in which the name could be looked for.
        Write("DELETE FROM request_keys WHERE actor = $1 OR reply = $1", (player,)),
    ]


async def check_may_manage(ctx: AppContext, caller: Caller, id_: str) -> Player:
    """Return a player, if the caller is that player, their owner or the administrator."""
    player = await get(ctx, id_)
    if is_house(player.id):
        raise Forbidden("house_bot", "Nobody acts for a house bot, or may see its cards.")
    if not caller.is_admin and caller.id not in (player.id, player.owner):
        raise Forbidden("not_yours", "That is for the player, a bot's owner or the administrator.")
    return player


async def me(ctx: AppContext, caller: Caller) -> Player:
    if caller.is_admin:
        raise NotFound("not_a_player", "The administrator is not a player. Add one to play.")
    return await get(ctx, caller.id)
