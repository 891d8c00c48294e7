"""Scores from real cards, from the director or from the table."""

from meldhall_engine.tournament import ConfirmScore, EnterScores, ReportScore, Score
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.tournaments.directing import directs, perform
from meldhall_service.tournaments.matches import MatchView, view_of


async def give(
    hall: Hall, caller: Caller, tournament_id: str, score: Score, *, confirm: bool = False
) -> MatchView:
    """The director's word stands. A player's waits for another side's."""
    tournament = (await hall.tournaments.recall(tournament_id)).state
    entry = EnterScores((score,), confirm=confirm)
    command = entry if directs(caller, tournament) else ReportScore(score)
    return view_of(await perform(hall, caller, tournament_id, command), score.match)


async def confirm(
    hall: Hall, caller: Caller, tournament_id: str, match_id: str, scores: tuple[int, ...] | None
) -> MatchView:
    tournament = (await hall.tournaments.recall(tournament_id)).state
    command = ConfirmScore(match_id, scores, directs(caller, tournament))
    return view_of(await perform(hall, caller, tournament_id, command), match_id)
