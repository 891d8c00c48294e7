"""Creating and starting a tournament, and carrying out what its director says."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from meldhall_engine.dispute.decide import may_rule
from meldhall_engine.refusals import Forbidden, Invalid, Refusal
from meldhall_engine.sentences import Who
from meldhall_engine.tournament import (
    BreakTie,
    Command,
    Create,
    SetPaused,
    Setup,
    Start,
    Tournament,
)
from meldhall_engine.tournament.events import HoldSet
from meldhall_service import people, players, texts
from meldhall_service.callers import Caller
from meldhall_service.games.hosting import new_secret
from meldhall_service.hall import Hall
from meldhall_service.ids import new_id
from meldhall_service.ratings import pools
from meldhall_service.ratings.leaderboards import strengths
from meldhall_service.store.database import Write
from meldhall_service.store.log import Tip
from meldhall_service.store.request_keys import RequestKey, once
from meldhall_service.tournaments import progress
from meldhall_service.tournaments.names import all_names, with_names

Given = TypeVar("Given", bound=Command)


def directs(caller: Caller | None, tournament: Tournament) -> bool:
    return caller is not None and (caller.is_admin or caller.id == tournament.setup.director)


async def directed(hall: Hall, caller: Caller, tournament_id: str) -> Tournament:
    """The tournament, if the caller may run it."""
    tournament = (await hall.tournaments.load(tournament_id)).state
    if not directs(caller, tournament):
        raise Forbidden("not_director", "Only this tournament's director may do that.")
    return tournament


async def create(
    hall: Hall, caller: Caller, key: RequestKey | None, name: str, **terms: Any
) -> str:
    """`terms` are fields of `Setup`."""
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator hosts a tournament.")
    name_ref, keep_name = texts.keep(texts.clean_name(name), [])
    setup = Setup(id=new_id("t"), name=name_ref, director=caller.id, **terms)
    await pools.check_choice(hall, caller, setup.pool, rated=setup.rated, seats=setup.rules.players)
    command = Create(setup, actor=caller.id, at=hall.now())
    act = partial(hall.tournaments.execute, setup.id, command, keep_name)
    return await once(hall.pool, key, setup.id, act)


async def start(hall: Hall, caller: Caller, key: RequestKey | None, tournament_id: str) -> None:
    tournament = await directed(hall, caller, tournament_id)
    ratings = {}
    if tournament.setup.seeding == "rating":
        teams = {entrant.id: entrant.players for entrant in tournament.entrants.values()}
        ratings = await strengths(
            hall, teams, tournament.setup.rules.players, tournament.setup.pool
        )
    await order(hall, caller, key, tournament_id, Start(ratings, new_secret()))


def tie_break(chosen: Sequence[str], *, lots: bool) -> BreakTie:
    if chosen and lots:
        raise Invalid("wrong_choice", "Choose who goes on, or draw lots, but not both.")
    return BreakTie(tuple(chosen), new_secret() if lots else "")


async def order(
    hall: Hall, caller: Caller, key: RequestKey | None, tournament_id: str, command: Command
) -> None:
    """Carry out a command that only the director may give."""
    await directed(hall, caller, tournament_id)
    await perform_once(hall, caller, key, tournament_id, command)


async def perform_once(
    hall: Hall, caller: Caller, key: RequestKey | None, tournament_id: str, command: Command
) -> None:
    act = partial(perform, hall, caller, tournament_id, command)
    await once(hall.pool, key, tournament_id, act)


async def judging(hall: Hall, caller: Caller, holds: Iterable[HoldSet]) -> tuple[str, ...]:
    """Those of these disputes on which the caller may now rule."""
    disputes = [(await hall.disputes.load(hold.dispute)).state for hold in holds if hold.held]
    administrator = await people.administrators_player(hall) if disputes else None
    return tuple(
        dispute.case.id
        for dispute in disputes
        if may_rule(dispute, caller.id, caller.director, administrator)
    )


async def signed(hall: Hall, caller: Caller, tournament: Tournament, command: Given) -> Given:
    """The command, with who gives it and when."""
    player = await people.player_of(hall, caller)
    # Only a director can reach a game that is not their own.
    bots = await players.bots_of(hall, player) if player and directs(caller, tournament) else ()
    return replace(
        command,
        actor=caller.id,
        player=player,
        bots=bots,
        judging=await judging(hall, caller, tournament.holds.values()),
        at=hall.now(),
    )


async def perform(
    hall: Hall,
    caller: Caller,
    tournament_id: str,
    command: Command,
    *writes: Write,
    only_at: Tip | None = None,
) -> Tournament:
    """The caller's right to give this command has been checked, or the engine checks it."""
    if isinstance(command, SetPaused):
        # A paused round is credited with no outage, so one that has just ended goes first.
        await progress.attend(hall, tournament_id)
    before = (await hall.tournaments.load(tournament_id)).state
    command = await signed(hall, caller, before, command)
    try:
        head = await hall.tournaments.execute(tournament_id, command, *writes, only_at=only_at)
    except Refusal as refusal:
        if refusal.sentence.fields(Who):
            refusal.sentence = with_names(refusal.sentence, await all_names(hall, before))
        raise
    return head.state
