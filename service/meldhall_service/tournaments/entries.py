"""Entering, checking in, leaving, and standing in for somebody."""

from functools import partial

from meldhall_engine.refusals import Forbidden
from meldhall_engine.tournament import Enter, Entrant, SetPresence, Substitute
from meldhall_service import players, texts
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.ids import new_id
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey, once
from meldhall_service.tournaments.directing import directed, directs, order, perform


def new_entrant(
    player_ids: tuple[str, ...], name: str | None, seed: int | None, table: int | None
) -> tuple[Entrant, list[Write]]:
    if name is None:
        return Entrant(new_id("e"), player_ids, None, seed, table), []
    name_ref, keep_name = texts.keep(texts.clean_name(name), player_ids)
    return Entrant(new_id("e"), player_ids, name_ref, seed, table), [keep_name]


async def enter(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    player_ids: tuple[str, ...],
    name: str | None = None,
    seed: int | None = None,
    table: int | None = None,
) -> str:
    await directed(hall, caller, tournament_id)
    await players.find_living(hall, player_ids)
    entrant, writes = new_entrant(player_ids, name, seed, table)
    act = partial(perform, hall, caller, tournament_id, Enter((entrant,)), *writes)
    return await once(hall.pool, key, entrant.id, act)


async def set_presence(
    hall: Hall, caller: Caller, tournament_id: str, command: SetPresence
) -> None:
    """Players may check themselves in and withdraw. Only the director takes anybody back."""
    tournament = (await hall.tournaments.load(tournament_id)).state
    entrant = tournament.entrant(command.entrant)
    checks_in = command.presence == "present" and not tournament.is_away(entrant.id)
    own_choice = caller.id in entrant.players and (checks_in or command.presence == "withdrawn")
    if not (own_choice or directs(caller, tournament)):
        raise Forbidden(
            "not_director", "Players check themselves in or withdraw. The rest is for the director."
        )
    await perform(hall, caller, tournament_id, command)


async def substitute(
    hall: Hall, caller: Caller, key: RequestKey | None, tournament_id: str, command: Substitute
) -> None:
    await directed(hall, caller, tournament_id)
    await players.find_living(hall, [command.joining])
    await order(hall, caller, key, tournament_id, command)
