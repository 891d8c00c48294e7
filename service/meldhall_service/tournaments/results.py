"""Scores from real cards, from the director or from the table."""

from meldhall_engine.tournament import Command, ConfirmScore, EnterScores, ReportScore, Score
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.tournaments import matches
from meldhall_service.tournaments.directing import disputes_to_judge, execute_once, is_at_desk
from meldhall_service.tournaments.matches import MatchView


async def enter_or_report(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    score: Score,
    *,
    confirm: bool = False,
) -> MatchView:
    """Enter a score that the desk or a judge gives, or report a player's, which waits."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    command: Command = EnterScores((score,), confirm=confirm)
    if not is_at_desk(caller, tournament):
        legs = tournament.match(score.match).legs[(score.game or 1) - 1 :]
        disputes = tournament.open_disputes(legs[0]) if legs else []
        if not await disputes_to_judge(ctx, caller, disputes):
            command = ReportScore(score)
    await execute_once(ctx, caller, key, tournament_id, command)
    return await matches.get(ctx, tournament_id, score.match, caller)


async def confirm(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    match_id: str,
    scores: tuple[int, ...] | None,
    version: int | None = None,
) -> MatchView:
    """Confirm a score that the other side reported."""
    tournament = (await ctx.tournaments.load_cached(tournament_id)).state
    command = ConfirmScore(match_id, scores, is_at_desk(caller, tournament), version)
    await execute_once(ctx, caller, key, tournament_id, command)
    return await matches.get(ctx, tournament_id, match_id, caller)
