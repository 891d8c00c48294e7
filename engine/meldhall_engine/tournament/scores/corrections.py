"""Carrying a correction into a stage that is over, and on to whoever qualified from it."""

from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.matches.outcome import match_verdict
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.ranking.qualifying import qualifiers_of
from meldhall_engine.tournament.ranking.standings import standings_from_matches
from meldhall_engine.tournament.rounds import progression
from meldhall_engine.tournament.state import Match, StageState, Tournament


def carry_corrections(pending: PendingEvents, before: Tournament) -> None:
    """Rescore each finished stage in which this command changed a result."""
    ids = {getattr(event, "match", "") for event in pending.events}
    now = filter(None, map(pending.tournament.matches.get, ids))
    changed = {m.stage for m in now if _result_facts(m) != _result_facts(before.matches.get(m.id))}
    adjusted = (
        e for e in pending.events if isinstance(e, ev.AdjustmentMade | ev.AdjustmentTakenBack)
    )
    changed.update(event.stage for event in adjusted)
    for number in sorted(changed):
        for stage in pending.tournament.stages[number - 1 : number]:
            if stage.frozen is not None:
                _rescore(pending, stage)
            elif stage.standings_revision != ev.STANDINGS_REVISION:
                pending.add(ev.StageRescored(number, None))


def _result_facts(match: Match | None) -> object:
    games = match and [(game.scores, game.winner, game.absent) for game in match.outcomes]
    return match and (games, match.absent, match.winner)


def _rescore(pending: PendingEvents, stage: StageState) -> None:
    """Work a finished stage's standings out again, and undo later stages if others now qualify."""
    tournament = pending.tournament
    table = tuple(standings_from_matches(tournament, stage))
    if _bracket_stands(tournament, stage):
        if table == stage.frozen:
            return
        if _same_qualifiers(tournament, stage, table):
            pending.add(ev.StageRescored(stage.number, table))
            return
    later = (m for each in tournament.stages[stage.number :] for m in tournament.matches_in(each))
    seated = [match for match in later if None not in match.sides and not match.is_bye]
    begun = (m.id for m in seated if m.round <= tournament.stage_of(m).started)
    pending.add(ev.StageRescored(stage.number, table, unseated=tuple(begun)))
    while len(pending.tournament.stages) > stage.number:
        progression.undo_rounds_from(pending, 1)
    # The night ends again first, or those who have left would forfeit games that nobody will play.
    if tournament.ending == "ended_early":
        progression.clear_tables_and_finish(pending, None)
    progression.settle_stage(pending)


def _bracket_stands(tournament: Tournament, stage: StageState) -> bool:
    """Whether every knockout match of the stage still has the winner that went on."""
    matches = tournament.matches_in(stage) if stage.terms.is_knockout else ()
    return all((verdict := match_verdict(stage, m)) and verdict.winner == m.winner for m in matches)


def _same_qualifiers(
    tournament: Tournament, stage: StageState, table: tuple[ev.Standing, ...]
) -> bool:
    """Whether these standings send on the same entrants. An old tie stays settled."""
    following = tournament.stages[stage.number]
    taken: set[str] = set()
    for flight, _ in enumerate(stage.terms.places_in(following.terms), 1):
        went_on = {id_ for id_ in following.fed_by if following.flights.get(id_, 1) == flight}
        old_ties = qualifiers_of(tournament, stage, stage.frozen or (), flight, taken).ties
        choices = ((tie.entrants, [e for e in tie.entrants if e in went_on]) for tie in old_ties)
        cut = qualifiers_of(tournament, stage, table, flight, taken).settled_by(choices)
        if cut.ties or cut.sure != went_on:
            return False
        taken |= went_on
    return True
