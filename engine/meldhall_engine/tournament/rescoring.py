"""Carrying a correction into a stage that is over, and on to whoever qualified from it."""

from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament import rounds
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.matches import judge
from meldhall_engine.tournament.qualifying import cut_of
from meldhall_engine.tournament.standings import work_out_standings
from meldhall_engine.tournament.state import Match, Progress, Tournament


def carry_corrections(draft: Draft, before: Tournament) -> None:
    ids = {getattr(event, "match", "") for event in draft.events}
    now = filter(None, map(draft.tournament.matches.get, ids))
    changed = {m.stage for m in now if _facts(m) != _facts(before.matches.get(m.id))}
    for number in sorted(changed):
        for stage in draft.tournament.stages[number - 1 : number]:
            if stage.frozen is not None:
                _rescore(draft, stage)
            elif stage.standings_revision != ev.STANDINGS_REVISION:
                draft.add(ev.StageRescored(number, None))


def _facts(match: Match | None) -> object:
    games = match and [(game.scores, game.winner, game.absent) for game in match.outcomes]
    return match and (games, match.absent, match.winner)


def _rescore(draft: Draft, stage: Progress) -> None:
    tournament = draft.tournament
    table = tuple(work_out_standings(tournament, stage))
    if _bracket_stands(tournament, stage):
        if table == stage.frozen:
            return
        if _same_qualifiers(tournament, stage, table):
            draft.add(ev.StageRescored(stage.number, table))
            return
    later = (m for each in tournament.stages[stage.number :] for m in tournament.matches_in(each))
    seated = [match for match in later if None not in match.sides and not match.is_bye]
    begun = (m.id for m in seated if m.round <= tournament.stage_of(m).started)
    draft.add(ev.StageRescored(stage.number, table, unseated=tuple(begun)))
    while len(draft.tournament.stages) > stage.number:
        rounds.take_back(draft, 1)
    rounds.settle_stage(draft)
    if tournament.ending == "ended_early":
        rounds.stop_play(draft, None)


def _bracket_stands(tournament: Tournament, stage: Progress) -> bool:
    matches = tournament.matches_in(stage) if stage.terms.is_knockout else ()
    return all((verdict := judge(stage, m)) and verdict.winner == m.winner for m in matches)


def _same_qualifiers(
    tournament: Tournament, stage: Progress, table: tuple[ev.Standing, ...]
) -> bool:
    """A tie that was there before has been settled already."""
    went_on = tournament.stages[stage.number].fed_by
    old_ties = cut_of(tournament, stage, stage.frozen or ()).ties
    choices = ((tie.entrants, [id_ for id_ in tie.entrants if id_ in went_on]) for tie in old_ties)
    cut = cut_of(tournament, stage, table).settled_by(choices)
    return not cut.ties and cut.sure == went_on
