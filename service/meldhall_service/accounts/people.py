"""The people on this server, as its administrator looks after them."""

from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_service.accounts import players
from meldhall_service.accounts.name_matching import known_players
from meldhall_service.accounts.players import Player
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Write, commit
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.store.texts import clean_name


async def search(ctx: AppContext, caller: Caller, words: str, window: Window) -> Page[Player]:
    """Find people whose names hold these words, whatever their case or accents, by name."""
    check_admin(caller)
    page = window.of((await known_players(ctx, with_bots=False)).search(words))
    found = await players.find(ctx, page.items)
    return Page([found[id_] for id_ in page.items], page.next)


async def add(
    ctx: AppContext, caller: Caller, key: RequestKey | None, name: str, *, director: bool
) -> str:
    """Add a person. A name that is taken is refused, since a roster could then mean either."""
    if director:
        check_admin(caller)
    elif not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator adds people.")
    id_, insert = players.prepare_new_person(name)

    async def store(*writes: Write) -> None:
        known = await known_players(ctx, with_bots=False)
        if found := known.called(clean_name(name)):
            advice = "If this is somebody else, add a middle initial."
            raise Conflict("name_taken", f"{known.names[found[0]]} is here already. {advice}")
        await commit(ctx.db, *writes, insert, _set_director_write(id_, director))

    return await run_once(ctx.db, key, id_, store)


async def set_director(ctx: AppContext, caller: Caller, player: str, *, director: bool) -> Player:
    """Appoint or dismiss a director.

    Whoever stops being one still runs the tournaments that they have created.
    """
    check_admin(caller)
    await players.check_may_manage(ctx, caller, player)
    await commit(ctx.db, _set_director_write(player, director))
    return await players.get(ctx, player)


async def administrators_player(ctx: AppContext) -> str | None:
    """The player whom the administrator says they are, if any."""
    found: str | None = await ctx.db.fetchval("SELECT id FROM players WHERE administrator")
    return found


async def player_of(ctx: AppContext, caller: Caller) -> str | None:
    """The caller's player id. It is None for an administrator who has not said which they are."""
    return await administrators_player(ctx) if caller.is_admin else caller.id


async def get_administrators_player(ctx: AppContext, caller: Caller) -> str | None:
    """Tell the administrator which player they have said they are."""
    check_admin(caller)
    return await administrators_player(ctx)


async def set_administrators_player(ctx: AppContext, caller: Caller, player: str | None) -> None:
    check_admin(caller)
    if player and (await players.find_unerased(ctx, [player]))[player].kind != "human":
        raise Conflict("not_a_person", "The administrator is a person, and that is a bot.")
    async with ctx.db.acquire() as connection, connection.transaction():
        await connection.execute("UPDATE players SET administrator = false WHERE administrator")
        await connection.execute("UPDATE players SET administrator = true WHERE id = $1", player)


def _set_director_write(player: str, director: bool) -> Write:
    return Write("UPDATE players SET director = $2 WHERE id = $1", (player, director))


def check_admin(caller: Caller) -> None:
    if not caller.is_admin:
        raise Forbidden("not_admin", "Only the administrator looks after the list of people.")
