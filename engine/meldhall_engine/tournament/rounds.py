"""Moving from round to round and stage to stage, and back."""

from meldhall_engine.outages import credit_for
from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament import stages
from meldhall_engine.tournament.calling import call_waiting
from meldhall_engine.tournament.commands import End, SetPaused, Start, Tick, UndoRound
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.drawing import draw_rounds
from meldhall_engine.tournament.guards import check_may_change
from meldhall_engine.tournament.matches import clear, reopen, settle, strike
from meldhall_engine.tournament.redrawing import redraw
from meldhall_engine.tournament.state import Tournament
from meldhall_engine.tournament.substitutes import doubles_up


def move_on(draft: Draft, told_to: bool = False) -> None:
    """Call what can be played; with nothing left, start the next round or stage, or finish.

    `told_to` is the director's word to start one round that would otherwise wait for it.
    """
    while draft.tournament.stages and draft.tournament.ending != "ended_early":
        call_waiting(draft)
        if not (draft.tournament.queue or draft.tournament.tables):
            _close_round(draft)
        ending = _ending(draft.tournament)
        if ending != draft.tournament.ending:
            draft.add(_finished(ending) if ending else ev.TournamentReopened())
        tournament = draft.tournament
        if ending or not _next_round_is_due(tournament) or (tournament.paused and not told_to):
            return
        if tournament.setup.pause_between_rounds and not told_to:
            draft.add(ev.TournamentPaused())
            return
        told_to = False
        if tournament.stage.started == tournament.stage.length:
            stages.start_next(draft)
        _start_round(draft)


def _close_round(draft: Draft) -> None:
    """Those who were to leave after it do, and nobody waits any longer for its clock."""
    stage = draft.tournament.stage
    for plan in stage.leaving.values():
        if (plan.after_round or 0) <= stage.started:
            draft.add(ev.PresenceSet(plan.entrant, plan.presence))
    if draft.tournament.clock_held:
        draft.add(ev.TournamentResumed())


def _ending(tournament: Tournament) -> ev.Ending | None:
    stage, setup = tournament.stage, tournament.setup
    if tournament.queue or tournament.tables:
        return None
    if stage.started < stage.length:
        field = tournament.field_for(stage.started + 1)
        enough = stage.terms.is_knockout or len(field) >= setup.fewest(stage.terms)
    elif stage.number < len(setup.stages):
        enough = stages.can_start_next(tournament)
    else:
        return "completed"
    return None if enough else "too_few_entrants"


def _finished(ending: ev.Ending, after_round: int | None = None) -> ev.TournamentFinished:
    return ev.TournamentFinished(ending, after_round, ev.STANDINGS_REVISION)


def _holds_clock(tournament: Tournament) -> bool:
    return tournament.setup.hold_clock and tournament.stage.terms.round_seconds is not None


def _flows_freely(tournament: Tournament) -> bool:
    """A knockout match need not wait for the rest of the round before it."""
    waits = tournament.setup.pause_between_rounds or _holds_clock(tournament)
    return tournament.stage.terms.is_knockout and not waits


def _next_round_is_due(tournament: Tournament) -> bool:
    stage = tournament.stage
    if _flows_freely(tournament) and stage.started < stage.length:
        return True
    in_play = tournament.queue or tournament.tables
    return not (in_play or awaits_ruling(tournament) or stages.ties(tournament))


def awaits_ruling(tournament: Tournament) -> bool:
    """Whether the next draw depends on a game under dispute."""
    stage = tournament.stage
    depends = stage.terms.pairs_by_results or stage.started == stage.length
    return depends and any(match.stage == stage.number for match in tournament.disputed())


def _start_round(draft: Draft) -> None:
    stage = draft.tournament.stage
    if len(stage.rounds) == stage.started:
        _draw(draft)
    first, stage = stage.started, draft.tournament.stage
    last = stage.length if _flows_freely(draft.tournament) else first + 1
    draft.add(ev.RoundStarted(stage.number, last))
    for ids in stage.rounds[first:last]:
        for id_ in ids:
            settle(draft, id_)
    if _holds_clock(draft.tournament):
        call_waiting(draft)
        if draft.tournament.tables:
            draft.add(ev.TournamentPaused(for_clock=True))


def _draw(draft: Draft) -> None:
    stage = draft.tournament.stage
    if pairings := draw_rounds(draft.tournament):
        draft.add(ev.MatchesDrawn(stage.number, tuple(pairings)))


def start(draft: Draft, command: Start) -> None:
    if draft.tournament.stages:
        raise Conflict("already_started", "The tournament has already started.")
    stages.start_first(draft, command)
    _start_round(draft)


def set_paused(draft: Draft, command: SetPaused) -> None:
    tournament = draft.tournament
    if tournament.ending == "ended_early" and not command.paused:
        _take_back_the_end(draft)
    elif tournament.status != "running":
        raise Conflict("not_running", f"The tournament is {tournament.status}, not running.")
    elif command.paused != tournament.paused:
        draft.add(ev.TournamentPaused() if command.paused else ev.TournamentResumed())
        move_on(draft, told_to=not command.paused)


def end(draft: Draft, command: End) -> None:
    """Once it is over, however that came about, `after_round` changes which rounds count."""
    tournament, last = draft.tournament, command.after_round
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
        stop_play(draft, last)


def stop_play(draft: Draft, after_round: int | None) -> None:
    """Games in play are dropped, but not what a table has written down."""
    tournament = draft.tournament
    for id_ in (*sorted(tournament.tables.values()), *tournament.queue):
        reopen(draft, id_)
        legs = draft.match(id_).unfinished
        strike(draft, id_, [leg for leg in legs if not leg.has_anything_written])
    draft.add(_finished("ended_early", after_round))


def _take_back_the_end(draft: Draft) -> None:
    draft.add(ev.TournamentReopened())
    settle_stage(draft)


def settle_stage(draft: Draft) -> None:
    """Catch up with what was corrected, and who left, while the stage was closed."""
    for match in draft.tournament.matches_in(draft.tournament.stage):
        settle(draft, match.id)


def undo_round(draft: Draft, command: UndoRound) -> None:
    """The tournament is left paused, or the same round would start again at once."""
    if not 0 < command.round <= draft.tournament.stage.started:
        raise Conflict("not_started", f"Round {command.round} of this stage has not started.")
    take_back(draft, command.round)
    if draft.tournament.stages:
        if not draft.tournament.paused:
            draft.add(ev.TournamentPaused())
        if command.round > 1:
            redraw(draft)
        settle_stage(draft)


def take_back(draft: Draft, first: int) -> None:
    """This round of the current stage, and all after it. The first takes the stage with it."""
    stage = draft.tournament.stage
    if draft.tournament.clock_held:
        # The clock waited for a round that is going, and nobody had paused play.
        draft.add(ev.TournamentResumed())
    for ids in reversed(stage.rounds[first - 1 : stage.started]):
        for id_ in ids:
            clear(draft, id_)
    rest: list[ev.Event] = [ev.TournamentReopened()] if draft.tournament.ending else []
    rest += [ev.StageUndone(stage.number)] if first == 1 else []
    trial = Draft(draft.tournament, draft.at)
    for event in (ev.RoundUndone(stage.number, first), *rest):
        trial.add(event)
    for event in (ev.RoundUndone(stage.number, first, doubles_up(trial.tournament)), *rest):
        draft.add(event)


def due(tournament: Tournament) -> int | None:
    """When time is next to be called on a match."""
    return None if tournament.paused else min(tournament.deadlines.values(), default=None)


def call_time(draft: Draft, command: Tick) -> None:
    tournament = draft.tournament
    if tournament.paused:
        return
    owed: dict[int, dict[str, int]] = {}
    for id_ in tournament.deadlines:
        if credit := credit_for(command.outages, tournament.credited_until[id_], command.at):
            owed.setdefault(credit.until, {})[id_] = credit.milliseconds
    for until, milliseconds in owed.items():
        draft.add(ev.TimeCredited(milliseconds, until))
    for id_, deadline in draft.tournament.deadlines.items():
        if deadline <= command.at:
            draft.add(ev.TimeCalled(id_))
