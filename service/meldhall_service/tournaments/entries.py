"""Entering, checking in, leaving, and standing in for somebody."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from meldhall_engine.core.seats import Seat
from meldhall_engine.refusals import Forbidden, NotFound
from meldhall_engine.tournament import Enter, Entrant, SetPresence, Substitute, Tournament
from meldhall_engine.tournament.matches.game_setup import seats_of
from meldhall_engine.tournament.state import Leg
from meldhall_service.accounts import players
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.database import Write
from meldhall_service.store.ids import new_id
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.tournaments import game_sync
from meldhall_service.tournaments.directing import (
    execute,
    execute_once,
    is_director,
    load_as_director,
)
from meldhall_service.tournaments.merged_records import with_entered_ids


def new_entrant(
    player_ids: tuple[str, ...], name: str | None, seed: int | None, table: int | None
) -> tuple[Entrant, list[Write]]:
    if name is None:
        return Entrant(new_id("e"), player_ids, None, seed, table), []
    name_ref, keep_name = texts.reference_and_write(texts.clean_name(name), player_ids)
    return Entrant(new_id("e"), player_ids, name_ref, seed, table), [keep_name]


async def enter(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    player_ids: tuple[str, ...],
    name: str | None = None,
    seed: int | None = None,
    table: int | None = None,
    from_round: int | None = None,
) -> str:
    tournament = await load_as_director(ctx, caller, tournament_id)
    await players.find_unerased(ctx, player_ids)
    entrant, writes = new_entrant(player_ids, name, seed, table)
    return await add(ctx, caller, key, tournament, Enter((entrant,), from_round), writes)


async def add(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament: Tournament,
    command: Enter,
    writes: list[Write],
) -> str:
    """Enter one entrant, and give its id. That is the old one, if these players had left."""
    (entrant,) = (await with_entered_ids(ctx, tournament, command)).entrants
    if back := tournament.away_entrant(entrant.players):
        entrant, writes = back, []
    act = partial(execute, ctx, caller, tournament.setup.id, command, *writes)
    return await run_once(ctx.db, key, entrant.id, act)


async def set_presence(
    ctx: AppContext,
    caller: Caller,
    tournament_id: str,
    command: SetPresence,
    key: RequestKey | None = None,
) -> None:
    """Check an entrant in or out.

    Players may check themselves in and withdraw. Only the director takes anybody back.
    """
    tournament = (await ctx.tournaments.load(tournament_id)).state
    entrant = tournament.entrant(command.entrant)
    checks_in = command.presence == "present" and not tournament.is_away(entrant.id)
    # Naming a round could bring back somebody who has left, or shed a sit-out.
    withdraws = command.presence == "withdrawn" and command.after_round is None
    own_choice = caller.id in entrant.players and (checks_in or withdraws)
    if not (own_choice or is_director(caller, tournament)):
        raise Forbidden(
            "not_director", "Players check themselves in or withdraw. The rest is for the director."
        )
    game = await _game_begun_by(ctx, tournament, entrant.id)
    await execute_once(ctx, caller, key, tournament_id, replace(command, in_play=game))
    if game:
        await game_sync.sync_and_record_now(ctx, tournament_id, tournament.seated[entrant.id], game)


async def _game_begun_by(ctx: AppContext, tournament: Tournament, entrant: str) -> str | None:
    """The online game at the entrant's table, if they have made a move of their own in it."""
    if tournament.setup.play != "online" or entrant not in tournament.seated:
        return None
    match = tournament.match(tournament.seated[entrant])
    for leg in match.unfinished:
        if await _has_been_played(ctx, leg, match.seats_of(entrant)):
            return leg.id
    return None


async def _has_been_played(ctx: AppContext, leg: Leg, seats: Iterable[Seat]) -> bool:
    """Whether an online game is over, or one of these seats has made a move of its own."""
    try:
        game = (await ctx.games.load(leg.id)).state
    except NotFound:
        return False
    clock = game.clock
    return bool(game.end or (clock and any(clock.moves[s] > clock.timeouts[s] for s in seats)))


async def substitute(
    ctx: AppContext, caller: Caller, key: RequestKey | None, tournament_id: str, command: Substitute
) -> None:
    tournament = await load_as_director(ctx, caller, tournament_id)
    await players.find_unerased(ctx, [command.joining])
    await execute_substitution(ctx, caller, key, tournament, command, [])


async def execute_substitution(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament: Tournament,
    command: Substitute,
    writes: list[Write],
) -> None:
    command = replace(command, begun=await _games_begun_in_chair(ctx, tournament, command))
    act = partial(execute, ctx, caller, tournament.setup.id, command, *writes)
    await run_once(ctx.db, key, tournament.setup.id, act)


async def _games_begun_in_chair(
    ctx: AppContext, tournament: Tournament, command: Substitute
) -> tuple[str, ...]:
    """A game can start again for somebody who never came, though their partner has bid."""
    if tournament.setup.play != "online" or not tournament.stages:
        return ()
    begun = []
    for match in tournament.matches_in(tournament.stage):
        for leg in match.unfinished if command.entrant in match.entrants else ():
            seats, seated = match.seats_of(command.entrant), seats_of(leg)
            own = [seat for seat in seats if seated[seat] == command.leaving]
            if await _has_been_played(ctx, leg, own or seats):
                begun.append(leg.id)
    return tuple(begun)
