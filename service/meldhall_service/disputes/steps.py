"""What people do in a dispute. Each step has taken effect by the time that it is answered."""

from functools import partial
from hashlib import sha256

from msgspec.structs import replace

from meldhall_engine.audit.penalties import penalty
from meldhall_engine.dispute import Appeal, Appoint, Case, Command, File, Reply, Rule
from meldhall_engine.dispute.decide import acting_side, check_may_rule
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.refusals import Conflict, NotFound
from meldhall_engine.rulings import DisputeTerms, Ruling
from meldhall_engine.seats import Seat, Side
from meldhall_engine.tournament import Setup
from meldhall_engine.tournament.games import seats_of
from meldhall_service import jobs, players, texts
from meldhall_service.callers import Caller
from meldhall_service.disputes import aftermath, reading
from meldhall_service.disputes.reading import DisputeView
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
    side = acting_side(case, caller.id, side)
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
    side = acting_side(case, caller.id, side)
    ended_at = leg.outcome.at if leg.outcome else None
    return await _file(hall, caller, key, case, side, complaint, ended_at)


async def reply(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    side: Side | None,
    text: str,
) -> DisputeView:
    await hall.disputes.recall(dispute_id)
    ref, keep_text = texts.keep(texts.clean_text(text), [caller.id])
    command = Reply(ref, side, actor=caller.id, at=hall.now())
    return await _take(hall, caller, key, dispute_id, command, keep_text)


async def appoint(hall: Hall, caller: Caller, dispute_id: str, referee: str) -> DisputeView:
    await hall.disputes.recall(dispute_id)
    person = await players.get(hall, referee)
    if person.kind != "human" or person.erased:
        raise Conflict("not_a_person", "A referee is a person who can sign in.")
    return await _take(
        hall, caller, None, dispute_id, Appoint(referee, actor=caller.id, at=hall.now())
    )


async def rule(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    *,
    ruling: Ruling | None,
    record: str | None,
    reason: str,
) -> DisputeView:
    """With no `ruling`, the one under appeal is upheld."""

    async def act(*writes: Write) -> None:
        dispute = (await hall.disputes.load(dispute_id)).state
        check_may_rule(dispute, caller.id, caller.director)
        ref, keep_text = texts.keep(texts.clean_text(reason), [caller.id])
        if ruling:
            worked_out = await _work_out(hall, dispute.case, ruling, record)
        elif dispute.rulings:
            worked_out = dispute.rulings[-1].ruling
        else:
            raise Conflict("nothing_to_uphold", "There has been no ruling to uphold.")
        command = Rule(worked_out, ref, caller.director, actor=caller.id, at=hall.now())
        await hall.disputes.execute(dispute_id, command, keep_text, *writes)

    await once(hall.pool, key, dispute_id, act)
    return await _settled_view(hall, caller, dispute_id)


async def appeal(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    side: Side | None,
    grounds: str,
) -> DisputeView:
    await hall.disputes.recall(dispute_id)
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
    seated = (await players.find(hall, seats.values())).values()
    return Case(
        id="",
        game=game_id,
        online=host is None or host.play == "online",
        hand=hand,
        seats=seats,
        parties=tuple(
            sorted({id_ for player in seated for id_ in (player.id, player.owner) if id_})
        ),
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
) -> DisputeView:
    # The id follows from what is disputed, so a side cannot hold up a bracket by filing it again.
    name = sha256(f"{case.game} {case.hand} {side}".encode()).hexdigest()
    case = replace(case, id=f"d_{name[:20]}")
    ref, keep_text = texts.keep(texts.clean_text(complaint), [caller.id])
    command = File(case, ref, side, game_ended_at, actor=caller.id, at=hall.now())
    return await _take(hall, caller, key, case.id, command, keep_text)


async def _take(
    hall: Hall, caller: Caller, key: RequestKey | None, id_: str, command: Command, *writes: Write
) -> DisputeView:
    await once(hall.pool, key, id_, partial(hall.disputes.execute, id_, command, *writes))
    return await _settled_view(hall, caller, id_)


async def _settled_view(hall: Hall, caller: Caller, dispute_id: str) -> DisputeView:
    # The same job is in the outbox, in case this worker dies first.
    await aftermath.sync(hall, jobs.SyncDispute(dispute_id))
    return await reading.get(hall, caller, dispute_id)


async def _work_out(hall: Hall, case: Case, asked: Ruling, record: str | None) -> Ruling:
    if asked.type != "penalty":
        return replace(asked, hand=case.hand)
    records = await reading.records_in(hall, case)
    if record is None and len(records) != 1:
        why = "Say which record the penalty is for" if records else "Attach the hand's record first"
        raise Conflict("needs_record", f"{why}.")
    record = record or next(iter(records))
    if record not in records:
        raise NotFound("unknown_record", f"This dispute has no record {record!r}.")
    if case.online:
        return penalty(records[record], replace(asked, hand=int(record)), on_the_sheet=True)
    tournament = (await hall.tournaments.load(case.tournament or "")).state
    leg = tournament.leg(case.match or "", case.game)
    # Before any totals are given, the table mends its own sheet from the audit.
    on_the_sheet = bool(leg and (leg.played or leg.final_report))
    return penalty(records[record], replace(asked, hand=case.hand), on_the_sheet)
