"""The people on this server, as its administrator looks after them."""

from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_service import players
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.name_matching import known_players, name_key
from meldhall_service.paging import Page, Window
from meldhall_service.players import Player
from meldhall_service.store.database import Write, commit
from meldhall_service.store.request_keys import RequestKey, once
from meldhall_service.texts import clean_name


async def search(hall: Hall, caller: Caller, words: str, window: Window) -> Page[Player]:
    """Those whose names hold these words, whatever their case or accents, in order of name."""
    _check_admin(caller)
    wanted = name_key(words).split()
    names = (await known_players(hall, with_bots=False)).names
    keys = {id_: name_key(name) for id_, name in names.items()}
    ids = [id_ for id_, key in keys.items() if all(word in key for word in wanted)]
    page = window.of(sorted(ids, key=keys.__getitem__))
    found = await players.find(hall, page.items)
    return Page([found[id_] for id_ in page.items], page.next)


async def add(
    hall: Hall, caller: Caller, key: RequestKey | None, name: str, *, director: bool
) -> str:
    """Not under a name that is taken, since a roster could then mean either."""
    _check_admin(caller)
    id_, insert = players.add_person(name)

    async def store(*writes: Write) -> None:
        names = (await known_players(hall, with_bots=False)).names
        if name_key(clean_name(name)) in map(name_key, names.values()):
            advice = "If this is somebody else, add a middle initial."
            raise Conflict("name_taken", f"{clean_name(name)} is here already. {advice}")
        await commit(hall.pool, *writes, insert, _appointment(id_, director))

    return await once(hall.pool, key, id_, store)


async def set_director(hall: Hall, caller: Caller, player: str, *, director: bool) -> Player:
    """Whoever stops being one still runs the tournaments that they have created."""
    _check_admin(caller)
    await players.check_answers_for(hall, caller, player)
    await commit(hall.pool, _appointment(player, director))
    return await players.get(hall, player)


async def administrators_player(hall: Hall) -> str | None:
    found: str | None = await hall.pool.fetchval("SELECT id FROM players WHERE administrator")
    return found


async def player_of(hall: Hall, caller: Caller) -> str | None:
    """None for an administrator who has not said which player they are."""
    return await administrators_player(hall) if caller.is_admin else caller.id


async def own_player(hall: Hall, caller: Caller) -> str | None:
    _check_admin(caller)
    return await administrators_player(hall)


async def set_own_player(hall: Hall, caller: Caller, player: str | None) -> None:
    _check_admin(caller)
    if player and (await players.find_living(hall, [player]))[player].kind != "human":
        raise Conflict("not_a_person", "The administrator is a person, and that is a bot.")
    async with hall.pool.acquire() as connection, connection.transaction():
        await connection.execute("UPDATE players SET administrator = false WHERE administrator")
        await connection.execute("UPDATE players SET administrator = true WHERE id = $1", player)


def _appointment(player: str, director: bool) -> Write:
    return Write("UPDATE players SET director = $2 WHERE id = $1", (player, director))


def _check_admin(caller: Caller) -> None:
    if not caller.is_admin:
        raise Forbidden("not_admin", "Only the administrator looks after the list of people.")
