"""From a command to the events that it causes, or a refusal."""

from collections.abc import Callable
from typing import Any, get_type_hints

from meldhall_engine.refusals import Conflict, NotFound
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament import (
    field,
    guards,
    refereeing,
    reporting,
    rescoring,
    rounds,
    scores,
    stages,
    substitutes,
    swaps,
    tally,
)
from meldhall_engine.tournament.commands import (
    ApplyRuling,
    Command,
    ConfirmScore,
    Correction,
    Create,
    ReportScore,
)
from meldhall_engine.tournament.draft import Draft, WouldVoid
from meldhall_engine.tournament.state import Tournament
from meldhall_engine.tournament.terms import settled_terms

_HANDLERS: dict[type, Callable[[Draft, Any], None]] = {
    get_type_hints(handler)["command"]: handler
    for handler in (
        field.enter,
        field.amend,
        field.set_presence,
        field.check_in_all,
        substitutes.substitute,
        stages.break_tie,
        swaps.swap,
        rounds.start,
        rounds.set_paused,
        rounds.end,
        rounds.undo_round,
        rounds.call_time,
        scores.enter_scores,
        tally.enter_tally,
        reporting.report_score,
        reporting.confirm_score,
        scores.forfeit,
        refereeing.record_result,
        refereeing.attach_record,
        refereeing.apply_ruling,
        refereeing.set_hold,
    )
}


def decide(tournament: Tournament | None, command: Command) -> list[ev.Event]:
    if isinstance(command, Create):
        return [] if tournament else [ev.TournamentCreated(settled_terms(command.setup))]
    if tournament is None:
        raise NotFound("unknown_tournament", "There is no such tournament.")
    draft = Draft(tournament, command.at)
    _HANDLERS[type(command)](draft, command)
    if draft.events:
        rescoring.carry_corrections(draft, tournament)
        if isinstance(command, ApplyRuling):
            refereeing.restore_set_aside(draft)
        rounds.move_on(draft)
    guards.check_changes(tournament, draft, command)
    if isinstance(command, Correction) and not command.confirm:
        check_voids_nothing(tournament, draft.events)
    elif isinstance(command, ReportScore | ConfirmScore) and _voided(tournament, draft.events):
        detail = "That would void later matches, so only a director can enter it."
        raise Conflict("needs_director", detail)
    if isinstance(command, ApplyRuling):
        return refereeing.set_aside(tournament, draft, command) + draft.events
    return draft.events


def check_voids_nothing(before: Tournament, events: list[ev.Event]) -> None:
    if voided := _voided(before, events):
        raise WouldVoid(voided)


def _voided(before: Tournament, events: list[ev.Event]) -> list[str]:
    """The matches that lose a result, their seating, or a score that their table has typed."""

    def has_score(event: ev.GameStruck) -> bool:
        leg = before.leg(event.match, event.game)
        return bool(event.result or (leg and leg.has_anything_written))

    struck = (event for event in events if isinstance(event, ev.GameStruck) and has_score(event))
    rescored = (event for event in events if isinstance(event, ev.StageRescored))
    unseated = [match for event in rescored for match in event.unseated]
    return list(dict.fromkeys([*unseated, *(event.match for event in struck)]))
