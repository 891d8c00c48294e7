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
    EnterScores,
    EnterTally,
    SetPaused,
    Setup,
    Start,
    Tournament,
)
from meldhall_engine.tournament.events import HoldSet
from meldhall_service.accounts import merges, people, players
from meldhall_service.games.hosting import new_secret
from meldhall_service.ratings import pools
from meldhall_service.ratings.leaderboards import team_ratings
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.database import Write
from meldhall_service.store.ids import new_id
from meldhall_service.store.log import Tip
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.tournaments import game_sync
from meldhall_service.tournaments.merged_records import with_entered_ids
from meldhall_service.tournaments.names import all_names, with_names
from meldhall_service.tournaments.season_permission import check_may_add

Given = TypeVar("Given", bound=Command)


def is_director(caller: Caller | None, tournament: Tournament) -> bool:
    """Whether the caller is its director, a co-director or the administrator."""
    return caller is not None and caller.is_in_charge(*tournament.setup.directors)


def is_at_desk(caller: Caller | None, tournament: Tournament) -> bool:
    """Whether the caller directs it, or is one of its scorers."""
    return caller is not None and caller.is_in_charge(*tournament.setup.desk)


async def load_for_scoring(ctx: AppContext, caller: Caller, tournament_id: str) -> Tournament:
    """Load a tournament, or refuse a caller who may not enter its scores."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    if not is_at_desk(caller, tournament):
        raise Forbidden("not_director", "Only this tournament's director or a scorer may do that.")
    return tournament


async def load_as_director(ctx: AppContext, caller: Caller, tournament_id: str) -> Tournament:
    """Load a tournament, or refuse a caller who does not run it."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    if not is_director(caller, tournament):
        raise Forbidden("not_director", "Only this tournament's director may do that.")
    return tournament


async def create(
    ctx: AppContext, caller: Caller, key: RequestKey | None, name: str, **terms: Any
) -> str:
    """Create a tournament, and return its id. `terms` are fields of `Setup`."""
    check_may_host(caller)
    name_ref, keep_name = texts.reference_and_write(texts.clean_name(name), [])
    setup = Setup(id=new_id("t"), name=name_ref, director=caller.id, **terms)
    return await host(ctx, caller, key, setup, keep_name)


def check_may_host(caller: Caller) -> None:
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator hosts a tournament.")


async def host(
    ctx: AppContext, caller: Caller, key: RequestKey | None, setup: Setup, *writes: Write
) -> str:
    """Open a new tournament's log, and commit `writes` with it."""
    await check_pool_and_season(ctx, caller, setup, None)
    command = Create(setup, actor=caller.id, at=ctx.now())
    act = partial(ctx.tournaments.execute, setup.id, command, *writes)
    return await run_once(ctx.db, key, setup.id, act)


async def check_pool_and_season(
    ctx: AppContext, caller: Caller, setup: Setup, before: Setup | None
) -> None:
    """Refuse new or changed terms that name something which is not there, or not the caller's."""

    def rating(terms: Setup) -> tuple[object, ...]:
        return terms.pool, terms.rated, terms.rules.players

    if before is None or rating(before) != rating(setup):
        seats = setup.rules.players
        await pools.check_choice(ctx, caller, setup.pool, rated=setup.rated, seats=seats)
    if setup.season and (before is None or before.season != setup.season):
        await check_may_add(ctx, caller, setup.season)


async def start(
    ctx: AppContext, caller: Caller, key: RequestKey | None, tournament_id: str
) -> None:
    tournament = await load_as_director(ctx, caller, tournament_id)
    ratings = {}
    if tournament.setup.seeding == "rating":
        teams = {entrant.id: entrant.players for entrant in tournament.entrants.values()}
        ratings = await team_ratings(
            ctx, teams, tournament.setup.rules.players, tournament.setup.pool
        )
    await execute_from_desk(ctx, caller, key, tournament_id, Start(ratings, new_secret()))


def break_tie_command(chosen: Sequence[str], *, lots: bool) -> BreakTie:
    if chosen and lots:
        raise Invalid("wrong_choice", "Choose who goes on, or draw lots, but not both.")
    return BreakTie(tuple(chosen), new_secret() if lots else "")


async def execute_from_desk(
    ctx: AppContext, caller: Caller, key: RequestKey | None, tournament_id: str, command: Command
) -> None:
    """Carry out a command that only a director may give, or a scorer if it enters scores."""
    load = load_for_scoring if isinstance(command, EnterScores | EnterTally) else load_as_director
    await load(ctx, caller, tournament_id)
    await execute_once(ctx, caller, key, tournament_id, command)


async def execute_once(
    ctx: AppContext, caller: Caller, key: RequestKey | None, tournament_id: str, command: Command
) -> None:
    """Execute a command once for each `Idempotency-Key`."""
    act = partial(execute, ctx, caller, tournament_id, command)
    await run_once(ctx.db, key, tournament_id, act)


async def disputes_to_judge(
    ctx: AppContext, caller: Caller, holds: Iterable[HoldSet]
) -> tuple[str, ...]:
    """Those of these disputes on which the caller may now rule."""
    disputes = [(await ctx.disputes.load(hold.dispute)).state for hold in holds if hold.held]
    administrator = await people.administrators_player(ctx) if disputes else None
    return tuple(
        dispute.case.id
        for dispute in disputes
        if may_rule(dispute, caller.id, caller.director, administrator)
    )


async def with_caller(
    ctx: AppContext, caller: Caller, tournament: Tournament, command: Given
) -> Given:
    """The command, with who gives it and when."""
    player = await people.player_of(ctx, caller)
    # Only the desk can reach a game that is not their own.
    bots: tuple[str, ...] = ()
    if player and is_at_desk(caller, tournament):
        # A record that was merged with theirs is as much their own as a bot is.
        records = (await merges.load(ctx.db)).records(player)
        bots = (*await players.bots_of(ctx, player), *(id_ for id_ in records if id_ != player))
    return replace(
        command,
        actor=caller.id,
        player=player,
        bots=bots,
        judging=await disputes_to_judge(ctx, caller, tournament.holds.values()),
        at=ctx.now(),
    )


async def execute(
    ctx: AppContext,
    caller: Caller,
    tournament_id: str,
    command: Command,
    *writes: Write,
    only_at: Tip | None = None,
) -> Tournament:
    """Execute a command as the caller, whose right is checked beforehand or by the engine."""
    if isinstance(command, SetPaused):
        # A paused round is credited with no outage, so one that has just ended goes first.
        await game_sync.on_due(ctx, tournament_id)
    before = (await ctx.tournaments.load(tournament_id)).state
    command = await with_caller(ctx, caller, before, await with_entered_ids(ctx, before, command))
    try:
        head = await ctx.tournaments.execute(tournament_id, command, *writes, only_at=only_at)
    except Refusal as refusal:
        if refusal.sentence.fields(Who):
            refusal.sentence = with_names(refusal.sentence, await all_names(ctx, before))
        raise
    return head.state
