"""Moving from round to round and stage to stage, and back."""

from collections import Counter

from meldhall_engine.refusals import Conflict
from meldhall_engine.streams.outages import credit_for
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import End, SetPaused, Start, Tick, UndoRound
from meldhall_engine.tournament.draws.draw import draw_rounds
from meldhall_engine.tournament.draws.redraw import redraw
from meldhall_engine.tournament.entrants.substitutes import has_double_booking
from meldhall_engine.tournament.matches.guards import check_may_change
from meldhall_engine.tournament.matches.outcome import (
    reopen_match,
    reset_match,
    settle_match,
    strike_games,
)
from meldhall_engine.tournament.matches.tables import call_waiting_matches
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.rounds import stages
from meldhall_engine.tournament.state import Tournament


def advance(pending: PendingEvents, told_to: bool = False) -> None:
    """Call what can be played; with nothing left, start the next round or stage, or finish.

    `told_to` is the director's word to start one round that would otherwise wait for it.
    """
    while pending.tournament.stages and pending.tournament.ending != "ended_early":
        call_waiting_matches(pending)
        if not (pending.tournament.queue or pending.tournament.tables):
            _close_round(pending)
        ending = _why_over(pending.tournament)
        if ending != pending.tournament.ending:
            pending.add(_finished_event(ending) if ending else ev.TournamentReopened())
        tournament = pending.tournament
        if ending or not _next_round_is_due(tournament) or (tournament.paused and not told_to):
            return
        if tournament.setup.pause_between_rounds and not told_to:
            pending.add(ev.TournamentPaused())
            return
        told_to = False
        if tournament.stage.started == tournament.stage.length:
            stages.start_next_stage(pending)
        _start_round(pending)


def _close_round(pending: PendingEvents) -> None:
    """Close a round: those who were to leave after it do, and its clock is no longer held."""
    stage = pending.tournament.stage
    for plan in stage.leaving.values():
        if (plan.after_round or 0) <= stage.started:
            pending.add(ev.PresenceSet(plan.entrant, plan.presence))
    if pending.tournament.clock_held:
        pending.add(ev.TournamentResumed())


def _why_over(tournament: Tournament) -> ev.Ending | None:
    """Return why the tournament is over, or None if it is not."""
    stage, setup = tournament.stage, tournament.setup
    if tournament.queue or tournament.tables:
        return None
    if stage.started < stage.length:
        by_flight = Counter(map(stage.flights.get, tournament.field_for(stage.started + 1)))
        largest = max(by_flight.values(), default=0)
        enough = stage.terms.is_knockout or largest >= setup.fewest(stage.terms)
    elif stage.number < len(setup.stages):
        enough = stages.can_start_next_stage(tournament)
    else:
        return "completed"
    return None if enough else "too_few_entrants"


def _finished_event(ending: ev.Ending, after_round: int | None = None) -> ev.TournamentFinished:
    return ev.TournamentFinished(ending, after_round, ev.STANDINGS_REVISION)


def _holds_clock(tournament: Tournament) -> bool:
    return tournament.setup.hold_clock and tournament.stage.terms.round_seconds is not None


def _rounds_overlap(tournament: Tournament) -> bool:
    """Whether a match may start before the round before it is over, as in a knockout."""
    waits = tournament.setup.pause_between_rounds or _holds_clock(tournament)
    return tournament.stage.terms.is_knockout and not waits


def _next_round_is_due(tournament: Tournament) -> bool:
    stage = tournament.stage
    if _rounds_overlap(tournament) and stage.started < stage.length:
        return True
    in_play = tournament.queue or tournament.tables
    return not (in_play or next_draw_awaits_ruling(tournament) or stages.unbroken_ties(tournament))


def next_draw_awaits_ruling(tournament: Tournament) -> bool:
    """Whether the next draw depends on a game under dispute."""
    stage = tournament.stage
    depends = stage.terms.pairs_by_results or stage.started == stage.length
    return depends and any(match.stage == stage.number for match in tournament.disputed())


def _start_round(pending: PendingEvents) -> None:
    stage = pending.tournament.stage
    if len(stage.rounds) == stage.started:
        _draw(pending)
    first, stage = stage.started, pending.tournament.stage
    last = stage.length if _rounds_overlap(pending.tournament) else first + 1
    pending.add(ev.RoundStarted(stage.number, last))
    for ids in stage.rounds[first:last]:
        for id_ in ids:
            settle_match(pending, id_)
    if _holds_clock(pending.tournament):
        call_waiting_matches(pending)
        if pending.tournament.tables:
            pending.add(ev.TournamentPaused(for_clock=True))


def _draw(pending: PendingEvents) -> None:
    stage = pending.tournament.stage
    if pairings := draw_rounds(pending.tournament):
        pending.add(ev.MatchesDrawn(stage.number, tuple(pairings)))


def start(pending: PendingEvents, command: Start) -> None:
    if pending.tournament.stages:
        raise Conflict("already_started", "The tournament has already started.")
    stages.start_first_stage(pending, command)
    _start_round(pending)


def set_paused(pending: PendingEvents, command: SetPaused) -> None:
    tournament = pending.tournament
    if tournament.ending == "ended_early" and not command.paused:
        _take_back_the_end(pending)
    elif tournament.status != "running":
        raise Conflict("not_running", f"The tournament is {tournament.status}, not running.")
    elif command.paused != tournament.paused:
        pending.add(ev.TournamentPaused() if command.paused else ev.TournamentResumed())
        advance(pending, told_to=not command.paused)


def end(pending: PendingEvents, command: End) -> None:
    """End the tournament early.

    Once it is over, however that came about, `after_round` changes which rounds count.
    """
    tournament, last = pending.tournament, command.after_round
    stage = tournament.stage
    if last is not None:
        if stage.terms.is_knockout:
            raise Conflict("no_rounds", "A knockout's rounds overlap, so none can be left out.")
        if not 0 <= last <= stage.started:
            raise Conflict("not_started", f"Round {last} of this stage has not started.")
        for match in tournament.matches_in(stage):
            for leg in match.legs if match.round > last else ():
                if leg.outcome:
                    check_may_change(tournament, match, leg, command)
    if not tournament.ending or last not in (None, stage.counted_rounds):
        clear_tables_and_finish(pending, last)


def clear_tables_and_finish(pending: PendingEvents, after_round: int | None) -> None:
    """Clear the tables and finish. Games in play are dropped, but not what is written down."""
    tournament = pending.tournament
    for id_ in (*sorted(tournament.tables.values()), *tournament.queue):
        reopen_match(pending, id_)
        legs = pending.match(id_).unfinished
        strike_games(pending, id_, [leg for leg in legs if not leg.has_anything_written])
    pending.add(_finished_event("ended_early", after_round))


def _take_back_the_end(pending: PendingEvents) -> None:
    pending.add(ev.TournamentReopened())
    settle_stage(pending)


def settle_stage(pending: PendingEvents) -> None:
    """Catch up with what was corrected, and who left, while the stage was closed."""
    for match in pending.tournament.matches_in(pending.tournament.stage):
        settle_match(pending, match.id)


def undo_round(pending: PendingEvents, command: UndoRound) -> None:
    """Take a round back, and pause, or the same round would start again at once."""
    if not 0 < command.round <= pending.tournament.stage.started:
        raise Conflict("not_started", f"Round {command.round} of this stage has not started.")
    undo_rounds_from(pending, command.round)
    if pending.tournament.stages:
        if not pending.tournament.paused:
            pending.add(ev.TournamentPaused())
        if command.round > 1:
            redraw(pending)
        settle_stage(pending)


def undo_rounds_from(pending: PendingEvents, first: int) -> None:
    """Undo this round of the stage and all after it. The first takes the stage with it."""
    stage = pending.tournament.stage
    if pending.tournament.clock_held:
        # The clock waited for a round that is going, and nobody had paused play.
        pending.add(ev.TournamentResumed())
    for ids in reversed(stage.rounds[first - 1 : stage.started]):
        for id_ in ids:
            reset_match(pending, id_)
    rest: list[ev.Event] = [ev.TournamentReopened()] if pending.tournament.ending else []
    rest += [ev.StageUndone(stage.number)] if first == 1 else []
    trial = PendingEvents(pending.tournament, pending.at)
    for event in (ev.RoundUndone(stage.number, first), *rest):
        trial.add(event)
    for event in (ev.RoundUndone(stage.number, first, has_double_booking(trial.tournament)), *rest):
        pending.add(event)


def due(tournament: Tournament) -> int | None:
    """Return when time is next to be called on a match."""
    return None if tournament.paused else min(tournament.deadlines.values(), default=None)


def handle_tick(pending: PendingEvents, command: Tick) -> None:
    """Credit any outages to the matches' deadlines, and call time on those that have passed."""
    tournament = pending.tournament
    if tournament.paused:
        return
    owed: dict[int, dict[str, int]] = {}
    for id_ in tournament.deadlines:
        if credit := credit_for(command.outages, tournament.credited_until[id_], command.at):
            owed.setdefault(credit.until, {})[id_] = credit.milliseconds
    for until, milliseconds in owed.items():
        pending.add(ev.TimeCredited(milliseconds, until))
    for id_, deadline in pending.tournament.deadlines.items():
        if deadline <= command.at:
            pending.add(ev.TimeCalled(id_))
