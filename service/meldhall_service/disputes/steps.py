"""What people do in a dispute: file, reply, appoint, withdraw and appeal.

Each takes effect at once.
"""

from functools import partial
from hashlib import sha256

from msgspec.structs import replace

from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.dispute import Appeal, Appoint, Case, Command, File, Reply, Withdraw
from meldhall_engine.dispute.decide import acting_side
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.refusals import Conflict, NotFound
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.streams.outages import credit_for
from meldhall_engine.tournament import Setup
from meldhall_engine.tournament.matches.game_setup import seats_of
from meldhall_service.accounts import people, players
from meldhall_service.disputes import apply_rulings
from meldhall_service.disputes.parties import load_and_update_parties, parties_in
from meldhall_service.disputes.views import DisputeView
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey, run_once


async def file_on_game(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    game_id: str,
    *,
    hand: int | None,
    side: Side | None,
    complaint: str,
) -> DisputeView:
    game = (await ctx.games.load(game_id)).state
    check_may_watch(game)
    setup = game.setup
    host = (
        (await ctx.tournaments.load_cached(setup.tournament)).state.setup
        if setup.tournament
        else None
    )
    case = await _new_case(ctx, game_id, hand, setup.seats, host, setup.match)
    side = acting_side(case, caller.id, side, await people.administrators_player(ctx))
    if game.cancelled:
        raise Conflict("cancelled", "This game was cancelled, and counts for nothing.")
    if hand is None and not game.end:
        raise Conflict("no_result", "The game has no result yet. Name a hand that is over.")
    if hand is not None and hand > game.hand.number:
        raise NotFound("unknown_hand", f"This game has had {game.hand.number} hands.")
    if hand is not None and hand > game.last_open_hand:
        raise Conflict("hand_not_over", "A hand can be disputed once it is over.")
    return await _file(ctx, caller, key, case, side, complaint, game.ended_at if game.end else None)


async def file_on_match(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    match_id: str,
    *,
    hand: int | None,
    side: Side | None,
    complaint: str,
    game: int | None = None,
) -> DisputeView:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    leg, host = tournament.match(match_id).game(game), tournament.setup
    if host.play == "online":
        return await file_on_game(
            ctx, caller, key, leg.id, hand=hand, side=side, complaint=complaint
        )
    case = await _new_case(ctx, leg.id, hand, seats_of(leg), host, match_id)
    side = acting_side(case, caller.id, side, await people.administrators_player(ctx))
    ended_at = leg.outcome.at if leg.outcome else None
    return await _file(ctx, caller, key, case, side, complaint, ended_at, leg.ledger.current)


async def reply(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    side: Side | None,
    text: str,
) -> DisputeView:
    await load_and_update_parties(ctx, dispute_id)
    ref, keep_text = texts.reference_and_write(texts.clean_text(text), [caller.id])
    command = Reply(ref, side, actor=caller.id, at=ctx.now())
    return await _execute_step(ctx, caller, key, dispute_id, command, keep_text)


async def appoint(ctx: AppContext, caller: Caller, dispute_id: str, referee: str) -> DisputeView:
    await load_and_update_parties(ctx, dispute_id)
    person = await players.get(ctx, referee)
    if person.kind != "human" or person.erased:
        raise Conflict("not_a_person", "A referee is a person who can sign in.")
    return await _execute_step(
        ctx, caller, None, dispute_id, Appoint(referee, actor=caller.id, at=ctx.now())
    )


async def withdraw(
    ctx: AppContext, caller: Caller, key: RequestKey | None, dispute_id: str
) -> DisputeView:
    await load_and_update_parties(ctx, dispute_id)
    return await _execute_step(
        ctx, caller, key, dispute_id, Withdraw(actor=caller.id, at=ctx.now())
    )


async def appeal(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    side: Side | None,
    grounds: str,
) -> DisputeView:
    await load_and_update_parties(ctx, dispute_id)
    # An outage may have only just ended, and the time to appeal is credited with it first.
    await apply_rulings.on_due(ctx, dispute_id)
    ref, keep_text = texts.reference_and_write(texts.clean_text(grounds), [caller.id])
    command = Appeal(ref, side, actor=caller.id, at=ctx.now())
    return await _execute_step(ctx, caller, key, dispute_id, command, keep_text)


async def _new_case(
    ctx: AppContext,
    game_id: str,
    hand: int | None,
    seats: dict[Seat, str],
    host: Setup | None,
    match: str | None,
) -> Case:
    return Case(
        id="",
        game=game_id,
        online=host is None or host.play == "online",
        hand=hand,
        seats=seats,
        parties=await parties_in(ctx, seats),
        tournament=host.id if host else None,
        match=match,
        director=host.director if host else None,
        co_directors=host.co_directors if host else (),
        terms=host.disputes if host else DisputeTerms(),
    )


async def _file(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    case: Case,
    side: Side,
    complaint: str,
    game_ended_at: int | None,
    replay: int = 0,
) -> DisputeView:
    # The id follows from what is disputed, so a side cannot hold up a bracket by filing it again.
    game = f"{case.game} replay {replay}" if replay else case.game
    name = sha256(f"{game} {case.hand} {side}".encode()).hexdigest()
    case = replace(case, id=f"d_{name[:20]}")
    ref, keep_text = texts.reference_and_write(texts.clean_text(complaint), [caller.id])
    if game_ended_at is not None:
        # The time to dispute a game does not run while the server is down.
        at, outages = await ctx.heartbeat.reading_since(game_ended_at)
        if owed := credit_for(outages, game_ended_at, at):
            game_ended_at += owed.milliseconds
    command = File(case, ref, side, game_ended_at, actor=caller.id, at=ctx.now())
    return await _execute_step(ctx, caller, key, case.id, command, keep_text)


async def _execute_step(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    id_: str,
    command: Command,
    *writes: Write,
) -> DisputeView:
    """Store a step once, apply it, and return the dispute as the caller sees it."""
    command = replace(command, administrator=await people.administrators_player(ctx))
    id_ = await run_once(ctx.db, key, id_, partial(ctx.disputes.execute, id_, command, *writes))
    return await apply_rulings.apply_and_view(ctx, caller, id_)
