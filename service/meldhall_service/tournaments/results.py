"""Scores from real cards, from the director or from the table."""

from meldhall_engine.tournament import Command, ConfirmScore, EnterScores, ReportScore, Score
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.tournaments import matches
from meldhall_service.tournaments.directing import directs, judging, perform_once
from meldhall_service.tournaments.matches import MatchView


async def give(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    score: Score,
    *,
    confirm: bool = False,
) -> MatchView:
    """The word of the director stands, or of a disputed game's judge. A player's waits."""
    tournament = (await hall.tournaments.load(tournament_id)).state
    command: Command = EnterScores((score,), confirm=confirm)
    if not directs(caller, tournament):
        legs = tournament.match(score.match).legs[(score.game or 1) - 1 :]
        disputes = tournament.open_disputes(legs[0]) if legs else []
        if not await judging(hall, caller, disputes):
            command = ReportScore(score)
    await perform_once(hall, caller, key, tournament_id, command)
    return await matches.get(hall, tournament_id, score.match)


async def confirm(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    match_id: str,
    scores: tuple[int, ...] | None,
    version: int | None = None,
) -> MatchView:
    tournament = (await hall.tournaments.recall(tournament_id)).state
    command = ConfirmScore(match_id, scores, directs(caller, tournament), version)
    await perform_once(hall, caller, key, tournament_id, command)
    return await matches.get(hall, tournament_id, match_id)
