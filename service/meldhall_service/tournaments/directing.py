"""What a director does: create a tournament, take entries, start it, enter results."""

from functools import partial

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.refusals import Forbidden
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.tournament import Create, Enter, EnterResult, Entrant, Setup, Stage, Start
from meldhall_engine.tournament.setup import PlayMode
from meldhall_service import players, texts
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.ids import new_id
from meldhall_service.store.request_keys import RequestKey, once
from meldhall_service.tournaments.reports import MatchView, match_views


async def create(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    *,
    name: str,
    rules: Rules,
    stages: tuple[Stage, ...],
    play: PlayMode,
    enforcement: Enforcement,
    clock: TimeControl,
    rated: bool,
    disputes: DisputeTerms,
) -> str:
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator hosts a tournament.")
    name_ref, keep_name = texts.keep(texts.clean_name(name), [])
    setup = Setup(
        id=new_id("t"),
        name=name_ref,
        director=caller.id,
        rules=rules,
        stages=stages,
        play=play,
        enforcement=enforcement,
        clock=clock,
        rated=rated,
        disputes=disputes,
    )
    command = Create(setup, actor=caller.id, at=hall.now())
    act = partial(hall.tournaments.execute, setup.id, command, keep_name)
    return await once(hall.pool, key, setup.id, act)


async def enter(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    player_ids: tuple[str, ...],
    name: str | None,
    seed: int | None,
) -> str:
    await check_directs(hall, caller, tournament_id)
    await players.find(hall, player_ids)
    name_ref, writes = None, []
    if name is not None:
        name_ref, keep_name = texts.keep(texts.clean_name(name), player_ids)
        writes.append(keep_name)
    entrant = Entrant(new_id("e"), player_ids, name_ref, seed)
    command = Enter(entrant, actor=caller.id, at=hall.now())
    act = partial(hall.tournaments.execute, tournament_id, command, *writes)
    return await once(hall.pool, key, entrant.id, act)


async def start(hall: Hall, caller: Caller, key: RequestKey | None, tournament_id: str) -> None:
    await check_directs(hall, caller, tournament_id)
    act = partial(hall.tournaments.execute, tournament_id, Start(actor=caller.id, at=hall.now()))
    await once(hall.pool, key, tournament_id, act)


async def enter_result(
    hall: Hall,
    caller: Caller,
    tournament_id: str,
    match_id: str,
    *,
    scores: tuple[int, ...],
    winner: int | None,
    confirm: bool,
) -> MatchView:
    await check_directs(hall, caller, tournament_id)
    command = EnterResult(match_id, scores, winner, confirm, actor=caller.id, at=hall.now())
    tournament = (await hall.tournaments.execute(tournament_id, command)).state
    return match_views(tournament, [tournament.match(match_id)])[0]


async def check_directs(hall: Hall, caller: Caller, tournament_id: str) -> None:
    tournament = (await hall.tournaments.recall(tournament_id)).state
    if not caller.is_admin and caller.id != tournament.setup.director:
        raise Forbidden("not_director", "Only this tournament's director may do that.")
