"""What reaches a match from outside: an online game's result, a hand record, a dispute."""

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import ApplyRuling, AttachRecord, RecordResult, SetHold
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.matches import settle
from meldhall_engine.tournament.real_cards import (
    enter_figure,
    outcome_of,
    real_card_match,
    same_outcome,
)
from meldhall_engine.tournament.rescoring import carry_corrections
from meldhall_engine.tournament.state import Leg, Tournament

MAX_RECORDS = 200


def record_result(draft: Draft, command: RecordResult) -> None:
    leg = draft.tournament.leg(command.match, command.result.id)
    if leg and (not leg.result or leg.result.revision < command.result.revision):
        draft.add(ev.ResultRecorded(command.match, command.result))
        settle(draft, command.match)


def attach_record(draft: Draft, command: AttachRecord) -> None:
    leg = real_card_match(draft, command.match).game(command.game)
    if len(draft.tournament.records.get(leg.id, ())) >= MAX_RECORDS:
        raise Conflict("full", f"A game takes at most {MAX_RECORDS} hand records.")
    draft.add(ev.RecordAttached(command.match, leg.id, command.record))


def apply_ruling(draft: Draft, command: ApplyRuling) -> None:
    """A ruling on a score that was reported and not confirmed starts from that score."""
    id_, game, dispute = command.match, command.game, command.dispute
    leg, hold = draft.tournament.leg(id_, game), draft.tournament.holds.get(dispute)
    if leg is None or command.number <= draft.tournament.rulings_seen.get(dispute, 0):
        return
    earlier = leg.ledger.rulings.get(dispute)
    # A report made after the filing, or of a replay, is not what the judge has looked at.
    disputed = (hold is None or hold.pinned) and not (earlier and leg.ledger.entries)
    if leg.final_report and disputed:
        enter_figure(draft, draft.match(id_), leg, leg.final_report, ends=False)
        leg = draft.tournament.leg(id_, game) or leg

    entry = leg.ledger.current if hold is None or hold.entry is None else hold.entry
    entry = earlier.entry if earlier else entry
    ledger = leg.ledger.with_ruling(dispute, command.ruling, entry, command.record)
    current, result = outcome_of(draft.tournament, draft.match(id_), leg, ledger, command.at)
    ruled = ev.MatchRuled(id_, game, dispute, command.number, command.ruling, command.record)
    draft.add(replace(ruled, entry=entry, current=current))
    if not same_outcome(result, leg.result):
        draft.add(ev.ResultRecorded(id_, result))
    settle(draft, id_)


def restore_set_aside(draft: Draft) -> None:
    """A match may be owed a game that was set aside, though a ruling has not changed its sides."""
    before = draft.tournament
    owed = filter(None, map(draft.tournament.matches.get, draft.tournament.set_aside))
    for match in sorted(owed, key=lambda match: (match.stage, match.round)):
        settle(draft, match.id)
    carry_corrections(draft, before)


def set_aside(before: Tournament, draft: Draft, command: ApplyRuling) -> list[ev.Event]:
    """The events that keep the scores which this ruling strikes. They go before its own."""
    struck = {event.game for event in draft.struck()}
    matches = filter(None, map(before.matches.get, dict.fromkeys(e.match for e in draft.struck())))
    return [
        ev.GameSetAside(match.id, leg.id, command.dispute, command.number)
        for match in matches
        for leg in match.legs
        if leg.id in struck and leg.has_anything_written
    ]


def set_hold(draft: Draft, command: SetHold) -> None:
    last = draft.tournament.holds.get(command.dispute)
    if last and last.step >= command.step:
        return
    hold = ev.HoldSet(
        command.match, command.game, command.dispute, command.step, command.held, command.ruled
    )
    if last:
        hold = replace(hold, pinned=last.pinned, entry=last.entry)
    leg = draft.tournament.leg(command.match, command.game)
    if leg and command.held and not (last and last.held):
        hold = _pin(draft, leg, hold, command.side)
    draft.add(hold)
    if leg and leg.offers and not draft.tournament.open_disputes(leg):
        draft.add(ev.OffersSet(command.match, leg.id, ()))


def _pin(draft: Draft, leg: Leg, hold: ev.HoldSet, side: int | None) -> ev.HoldSet:
    """A side disputes the other's figure, even if it has just sent its own over it."""
    report, theirs = leg.final_report, leg.displaced
    if report and theirs and report.side == side != theirs.side and not draft.tournament.pins(leg):
        draft.add(ev.ResultReported(hold.match, leg.id, theirs))
        draft.add(ev.OffersSet(hold.match, leg.id, (report,)))
        report = theirs
    pinned = report.scores if report else leg.played
    entry = leg.ledger.current if pinned and hold.entry is None else hold.entry
    return replace(hold, pinned=pinned, entry=entry)
