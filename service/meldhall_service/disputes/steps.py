"""What people do in a dispute. Each step has taken effect by the time that it is answered."""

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
from meldhall_service import people, players, texts
from meldhall_service.callers import Caller
from meldhall_service.disputes import aftermath
from meldhall_service.disputes.reading import DisputeView
from meldhall_service.disputes.seats import load_current, parties_in
from meldhall_service.hall import Hall
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey, once


async def file_on_game(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    game_id: str,
    *,
    hand: int | None,
    side: Side | None,
    complaint: str,
) -> DisputeView:
    game = (await hall.games.load(game_id)).state
    check_may_watch(game)
    setup = game.setup
    host = (
        (await hall.tournaments.recall(setup.tournament)).state.setup if setup.tournament else None
    )
    case = await _case(hall, game_id, hand, setup.seats, host, setup.match)
    side = acting_side(case, caller.id, side, await people.administrators_player(hall))
    if game.cancelled:
        raise Conflict("cancelled", "This game was cancelled, and counts for nothing.")
    if hand is None and not game.end:
        raise Conflict("no_result", "The game has no result yet. Name a hand that is over.")
    if hand is not None and hand > game.hand.number:
        raise NotFound("unknown_hand", f"This game has had {game.hand.number} hands.")
    if hand is not None and hand > game.last_open_hand:
        raise Conflict("hand_not_over", "A hand can be disputed once it is over.")
    return await _file(
        hall, caller, key, case, side, complaint, game.ended_at if game.end else None
    )


async def file_on_match(
    hall: Hall,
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
    tournament = (await hall.tournaments.load(tournament_id)).state
    leg, host = tournament.match(match_id).game(game), tournament.setup
    if host.play == "online":
        return await file_on_game(
            hall, caller, key, leg.id, hand=hand, side=side, complaint=complaint
        )
    case = await _case(hall, leg.id, hand, seats_of(leg), host, match_id)
    side = acting_side(case, caller.id, side, await people.administrators_player(hall))
    ended_at = leg.outcome.at if leg.outcome else None
    return await _file(hall, caller, key, case, side, complaint, ended_at, leg.ledger.current)


async def reply(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    side: Side | None,
    text: str,
) -> DisputeView:
    await load_current(hall, dispute_id)
    ref, keep_text = texts.keep(texts.clean_text(text), [caller.id])
    command = Reply(ref, side, actor=caller.id, at=hall.now())
    return await _take(hall, caller, key, dispute_id, command, keep_text)


async def appoint(hall: Hall, caller: Caller, dispute_id: str, referee: str) -> DisputeView:
    await load_current(hall, dispute_id)
    person = await players.get(hall, referee)
    if person.kind != "human" or person.erased:
        raise Conflict("not_a_person", "A referee is a person who can sign in.")
    return await _take(
        hall, caller, None, dispute_id, Appoint(referee, actor=caller.id, at=hall.now())
    )


async def withdraw(
    hall: Hall, caller: Caller, key: RequestKey | None, dispute_id: str
) -> DisputeView:
    await load_current(hall, dispute_id)
    return await _take(hall, caller, key, dispute_id, Withdraw(actor=caller.id, at=hall.now()))


async def appeal(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    side: Side | None,
    grounds: str,
) -> DisputeView:
    await load_current(hall, dispute_id)
    # An outage may have only just ended, and the time to appeal is credited with it first.
    await aftermath.attend(hall, dispute_id)
    ref, keep_text = texts.keep(texts.clean_text(grounds), [caller.id])
    command = Appeal(ref, side, actor=caller.id, at=hall.now())
    return await _take(hall, caller, key, dispute_id, command, keep_text)


async def _case(
    hall: Hall,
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
        parties=await parties_in(hall, seats),
        tournament=host.id if host else None,
        match=match,
        director=host.director if host else None,
        terms=host.disputes if host else DisputeTerms(),
    )


async def _file(
    hall: Hall,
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
    ref, keep_text = texts.keep(texts.clean_text(complaint), [caller.id])
    if game_ended_at is not None:
        # The time to dispute a game does not run while the server is down.
        at, outages = await hall.heartbeat.reading_since(game_ended_at)
        if owed := credit_for(outages, game_ended_at, at):
            game_ended_at += owed.milliseconds
    command = File(case, ref, side, game_ended_at, actor=caller.id, at=hall.now())
    return await _take(hall, caller, key, case.id, command, keep_text)


async def _take(
    hall: Hall, caller: Caller, key: RequestKey | None, id_: str, command: Command, *writes: Write
) -> DisputeView:
    command = replace(command, administrator=await people.administrators_player(hall))
    id_ = await once(hall.pool, key, id_, partial(hall.disputes.execute, id_, command, *writes))
    return await aftermath.settled_view(hall, caller, id_)
