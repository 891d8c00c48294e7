"""Deciding a command on a tournament: the events that it causes, or a refusal."""

from collections.abc import Callable
from typing import Any, get_type_hints

from meldhall_engine.refusals import Conflict, NotFound
from meldhall_engine.tournament import entry_changes, term_changes
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import (
    ApplyRuling,
    Command,
    ConfirmableCommand,
    ConfirmScore,
    Create,
    ReportScore,
)
from meldhall_engine.tournament.draws import swaps
from meldhall_engine.tournament.entrants import entries, substitutes, volunteers
from meldhall_engine.tournament.matches import guards
from meldhall_engine.tournament.pending import PendingEvents, QualificationChange, WouldVoid
from meldhall_engine.tournament.rounds import progression, stages
from meldhall_engine.tournament.scores import (
    adjustments,
    corrections,
    director_entry,
    disputes,
    reporting,
    tally_cards,
)
from meldhall_engine.tournament.state import Tournament
from meldhall_engine.tournament.terms import checked_setup

_HANDLERS: dict[type, Callable[[PendingEvents, Any], None]] = {
    get_type_hints(handler)["command"]: handler
    for handler in (
        term_changes.change_terms,
        entry_changes.change_entries,
        entries.enter,
        entries.amend_seed_or_table,
        entries.set_presence,
        entries.check_in_all,
        substitutes.substitute,
        volunteers.set_role,
        stages.break_tie,
        adjustments.handle_adjust,
        adjustments.handle_take_back,
        swaps.swap,
        progression.start,
        progression.set_paused,
        progression.end,
        progression.undo_round,
        progression.handle_tick,
        director_entry.enter_scores,
        tally_cards.enter_tally,
        reporting.report_score,
        reporting.confirm_score,
        director_entry.forfeit,
        disputes.record_online_result,
        disputes.attach_record,
        disputes.apply_ruling,
        disputes.set_hold,
    )
}


def decide(tournament: Tournament | None, command: Command) -> list[ev.Event]:
    """Return the events of a command and of all that follows from it, or raise a `Refusal`."""
    if isinstance(command, Create):
        return [] if tournament else [ev.TournamentCreated(checked_setup(command.setup))]
    if tournament is None:
        raise NotFound("unknown_tournament", "There is no such tournament.")
    pending = PendingEvents(tournament, command.at)
    _HANDLERS[type(command)](pending, command)
    if pending.events:
        corrections.carry_corrections(pending, tournament)
        if isinstance(command, ApplyRuling):
            disputes.restore_set_aside(pending)
        progression.advance(pending)
    guards.check_disputed_game_changes(tournament, pending, command)
    by_scorer = (
        isinstance(command, ConfirmableCommand) and command.actor in tournament.setup.scorers
    )
    if isinstance(command, ReportScore | ConfirmScore) or by_scorer:
        if _voided_matches(tournament, pending.events):
            detail = "That would void later matches, so only a director can enter it."
            raise Conflict("needs_director", detail)
    elif isinstance(command, ConfirmableCommand) and not command.confirm:
        check_voids_nothing(tournament, pending.events)
    if isinstance(command, ApplyRuling):
        return disputes.events_to_keep_struck_games(tournament, pending, command) + pending.events
    return pending.events


def check_voids_nothing(before: Tournament, events: list[ev.Event]) -> None:
    """Raise `WouldVoid` if these events would throw away any match's result."""
    if voided := _voided_matches(before, events):
        raise WouldVoid(voided, _requalified(before, events))


def _requalified(before: Tournament, events: list[ev.Event]) -> list[QualificationChange]:
    """List those whose place changes, if these events seat a stage afresh."""
    new = next((event for event in events if isinstance(event, ev.StageStarted)), None)
    if new is None or new.stage > len(before.stages):
        return []
    old = before.stages[new.stage - 1]
    was = {QualificationChange(id_, True, old.flights.get(id_)) for id_ in old.fed_by}
    now = (QualificationChange(id_, True, new.flights.get(id_)) for id_ in new.qualified)
    out = (QualificationChange(id_, False, None) for id_ in sorted(old.fed_by - set(new.qualified)))
    return [*(each for each in now if each not in was), *out]


def _voided_matches(before: Tournament, events: list[ev.Event]) -> list[str]:
    """List the matches that lose a result, their seating, or a score that their table typed."""

    def has_score(event: ev.GameStruck) -> bool:
        leg = before.leg(event.match, event.game)
        return bool(event.result or (leg and leg.has_anything_written))

    struck = (event for event in events if isinstance(event, ev.GameStruck) and has_score(event))
    rescored = (event for event in events if isinstance(event, ev.StageRescored))
    unseated = [match for event in rescored for match in event.unseated]
    return list(dict.fromkeys([*unseated, *(event.match for event in struck)]))
