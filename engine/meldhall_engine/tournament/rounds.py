"""Moving from round to round and stage to stage, and back."""

from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament import stages
from meldhall_engine.tournament.calling import call_waiting
from meldhall_engine.tournament.commands import End, SetPaused, Start, Tick, UndoRound
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.formats import DRAWS
from meldhall_engine.tournament.matches import clear, reopen, settle, strike
from meldhall_engine.tournament.state import Tournament


def move_on(draft: Draft, told_to: bool = False) -> None:
    """Call what can be played; with nothing left, start the next round or stage, or finish.

    `told_to` is the director's word to start one round that would otherwise wait for it.
    """
    while draft.tournament.stages and draft.tournament.ending != "ended_early":
        call_waiting(draft)
        ending = _ending(draft.tournament)
        if ending != draft.tournament.ending:
            draft.add(ev.TournamentFinished(ending) if ending else ev.TournamentReopened())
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


def _ending(tournament: Tournament) -> ev.Ending | None:
    stage, setup = tournament.stage, tournament.setup
    if tournament.queue or tournament.tables:
        return None
    if stage.started < stage.length:
        enough = stage.terms.is_knockout or len(tournament.active()) >= setup.fewest(stage.terms)
    elif stage.number < len(setup.stages):
        enough = stages.can_start_next(tournament)
    else:
        return "completed"
    return None if enough else "too_few_entrants"


def _flows_freely(tournament: Tournament) -> bool:
    """A knockout match need not wait for the rest of the round before it."""
    return tournament.stage.terms.is_knockout and not tournament.setup.pause_between_rounds


def _next_round_is_due(tournament: Tournament) -> bool:
    stage = tournament.stage
    if _flows_freely(tournament) and stage.started < stage.length:
        return True
    return not (tournament.queue or tournament.tables or awaits_ruling(tournament))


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


def _draw(draft: Draft) -> None:
    stage = draft.tournament.stage
    if pairings := DRAWS[stage.terms.format](draft.tournament):
        draft.add(ev.MatchesDrawn(stage.number, tuple(pairings)))


def redraw(draft: Draft) -> None:
    """Schedule the rounds that have not started afresh, for the field as it now is."""
    tournament, stage = draft.tournament, draft.tournament.stage
    if len(stage.rounds) > stage.started:
        draft.add(ev.DrawDropped(stage.number))
    too_few = stage.planned and len(tournament.active()) < tournament.setup.fewest(stage.terms)
    if not (stage.terms.pairs_by_results or too_few or stage.started == stage.planned):
        _draw(draft)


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
    """Finished games stand, and those still being played are dropped."""
    tournament = draft.tournament
    if tournament.stage and not tournament.ending:
        for id_ in (*sorted(tournament.tables.values()), *tournament.queue):
            reopen(draft, id_)
            strike(draft, id_, draft.match(id_).unfinished)
        draft.add(ev.TournamentFinished("ended_early"))


def _take_back_the_end(draft: Draft) -> None:
    draft.add(ev.TournamentReopened())
    _settle_stage(draft)


def _settle_stage(draft: Draft) -> None:
    """Catch up with what was corrected, and who left, while the stage was closed."""
    for match in draft.tournament.matches_in(draft.tournament.stage):
        settle(draft, match.id)


def undo_round(draft: Draft, command: UndoRound) -> None:
    """The tournament is left paused, or the same round would start again at once."""
    stage = draft.tournament.stage
    if not 0 < command.round <= stage.started:
        raise Conflict("not_started", f"Round {command.round} of this stage has not started.")
    for ids in reversed(stage.rounds[command.round - 1 : stage.started]):
        for id_ in ids:
            clear(draft, id_)
    draft.add(ev.RoundUndone(stage.number, command.round))
    if draft.tournament.ending:
        draft.add(ev.TournamentReopened())
    if command.round == 1:
        draft.add(ev.StageUndone(stage.number))
    if draft.tournament.stages:
        if not draft.tournament.paused:
            draft.add(ev.TournamentPaused())
        if command.round > 1 and not stage.terms.is_knockout:
            redraw(draft)
        _settle_stage(draft)


def due(tournament: Tournament) -> int | None:
    """When time is next to be called on a match."""
    return None if tournament.paused else min(tournament.deadlines.values(), default=None)


def call_time(draft: Draft, command: Tick) -> None:
    for id_, deadline in draft.tournament.deadlines.items():
        if deadline <= command.at and not draft.tournament.paused:
            draft.add(ev.TimeCalled(id_))
