"""What reaches a match from outside: an online game's result, a hand record, a dispute."""

from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import ApplyRuling, AttachRecord, RecordResult, SetHold
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.matches import settle
from meldhall_engine.tournament.real_cards import ruled_result, same_outcome
from meldhall_engine.tournament.scores import accept, real_card_match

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
    id_, game = command.match, command.game
    leg = draft.tournament.leg(id_, game)
    if leg is None or command.number <= draft.tournament.rulings_seen.get(command.dispute, 0):
        return
    if leg.report and leg.report.final:
        accept(draft, draft.match(id_), leg, leg.report)
    draft.add(ev.MatchRuled(id_, game, command.dispute, command.number, command.ruling))
    leg = draft.tournament.leg(id_, game) or leg
    result = ruled_result(draft.tournament.setup.rules, leg, command.at)
    if not same_outcome(result, leg.result):
        draft.add(ev.ResultRecorded(id_, result))
    settle(draft, id_)


def set_hold(draft: Draft, command: SetHold) -> None:
    last = draft.tournament.holds.get(command.dispute)
    if last is None or last.step < command.step:
        draft.add(
            ev.HoldSet(command.match, command.game, command.dispute, command.step, command.held)
        )
