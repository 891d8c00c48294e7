"""What reaches a match from outside: an online game's result, a hand record, a dispute."""

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import ApplyRuling, AttachRecord, RecordResult, SetHold
from meldhall_engine.tournament.matches.outcome import settle_match
from meldhall_engine.tournament.matches.real_cards import (
    enter_played_score,
    real_card_match,
    result_from_ledger,
    same_outcome,
)
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.scores.corrections import carry_corrections
from meldhall_engine.tournament.state import Leg, Tournament

MAX_RECORDS = 200


def record_online_result(pending: PendingEvents, command: RecordResult) -> None:
    """Record an online game's result, unless a later revision of it is already in."""
    leg = pending.tournament.leg(command.match, command.result.id)
    if leg and (not leg.result or leg.result.revision < command.result.revision):
        pending.add(ev.ResultRecorded(command.match, command.result))
        settle_match(pending, command.match)


def attach_record(pending: PendingEvents, command: AttachRecord) -> None:
    leg = real_card_match(pending, command.match).game(command.game)
    if len(pending.tournament.records.get(leg.id, ())) >= MAX_RECORDS:
        raise Conflict("full", f"A game takes at most {MAX_RECORDS} hand records.")
    pending.add(ev.RecordAttached(command.match, leg.id, command.record))


def apply_ruling(pending: PendingEvents, command: ApplyRuling) -> None:
    """Put a ruling in a real-card game's ledger, and work its result out again.

    A ruling on a score that was reported and not confirmed starts from that score.
    """
    id_, game, dispute = command.match, command.game, command.dispute
    leg, hold = pending.tournament.leg(id_, game), pending.tournament.holds.get(dispute)
    if leg is None or command.number <= pending.tournament.rulings_seen.get(dispute, 0):
        return
    earlier = leg.ledger.rulings.get(dispute)
    # A report made after the filing, or of a replay, is not what the judge has looked at.
    disputed = (hold is None or hold.pinned) and not (earlier and leg.ledger.entries)
    if leg.final_report and disputed:
        enter_played_score(pending, pending.match(id_), leg, leg.final_report, ends=False)
        leg = pending.tournament.leg(id_, game) or leg

    entry = leg.ledger.current if hold is None or hold.entry is None else hold.entry
    entry = earlier.entry if earlier else entry
    ledger = leg.ledger.with_ruling(dispute, command.ruling, entry, command.record)
    current, result = result_from_ledger(
        pending.tournament, pending.match(id_), leg, ledger, command.at
    )
    ruled = ev.MatchRuled(id_, game, dispute, command.number, command.ruling, command.record)
    pending.add(replace(ruled, entry=entry, current=current))
    if not same_outcome(result, leg.result):
        pending.add(ev.ResultRecorded(id_, result))
    settle_match(pending, id_)


def restore_set_aside(pending: PendingEvents) -> None:
    """Bring back the games that an overturned ruling had set aside.

    A match may be owed a game that was set aside, though a ruling has not changed its sides.
    """
    before = pending.tournament
    owed = filter(None, map(pending.tournament.matches.get, pending.tournament.set_aside))
    for match in sorted(owed, key=lambda match: (match.stage, match.round)):
        settle_match(pending, match.id)
    carry_corrections(pending, before)


def events_to_keep_struck_games(
    before: Tournament, pending: PendingEvents, command: ApplyRuling
) -> list[ev.Event]:
    """Return events that keep the scores which this ruling strikes. They go before its own."""
    struck = {event.game for event in pending.struck()}
    matches = filter(
        None, map(before.matches.get, dict.fromkeys(e.match for e in pending.struck()))
    )
    return [
        ev.GameSetAside(match.id, leg.id, command.dispute, command.number)
        for match in matches
        for leg in match.legs
        if leg.id in struck and leg.has_anything_written
    ]


def set_hold(pending: PendingEvents, command: SetHold) -> None:
    """Set or lift a dispute's hold on a game, unless a later step of it has been seen."""
    last = pending.tournament.holds.get(command.dispute)
    if last and last.step >= command.step:
        return
    hold = ev.HoldSet(
        command.match, command.game, command.dispute, command.step, command.held, command.ruled
    )
    if last:
        hold = replace(hold, pinned=last.pinned, entry=last.entry)
    leg = pending.tournament.leg(command.match, command.game)
    if leg and command.held and not (last and last.held):
        hold = _pin_disputed_score(pending, leg, hold, command.side)
    pending.add(hold)
    if leg and leg.offers and not pending.tournament.open_disputes(leg):
        pending.add(ev.OffersSet(command.match, leg.id, ()))


def _pin_disputed_score(
    pending: PendingEvents, leg: Leg, hold: ev.HoldSet, side: int | None
) -> ev.HoldSet:
    """Note in the hold which score the dispute is about.

    A side disputes the other's figure, even if it has just sent its own over it.
    """
    report, theirs = leg.final_report, leg.displaced
    if (
        report
        and theirs
        and report.side == side != theirs.side
        and not pending.tournament.pins(leg)
    ):
        pending.add(ev.ResultReported(hold.match, leg.id, theirs))
        pending.add(ev.OffersSet(hold.match, leg.id, (report,)))
        report = theirs
    pinned = report.scores if report else leg.played
    entry = leg.ledger.current if pinned and hold.entry is None else hold.entry
    return replace(hold, pinned=pinned, entry=entry)
