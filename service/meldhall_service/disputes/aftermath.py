"""Carrying a dispute out to its game and its tournament."""

from meldhall_engine import game, tournament
from meldhall_engine.dispute import Tick
from meldhall_engine.game.ending import result_of
from meldhall_service import jobs
from meldhall_service.games.hosting import new_secret
from meldhall_service.hall import Hall
from meldhall_service.tournaments import progress
from meldhall_service.upkeep import restores


async def sync(hall: Hall, job: jobs.SyncDispute) -> None:
    """Every step is safe to repeat. The hold goes last, so the wrong side is never called."""
    head = await hall.disputes.load(job.dispute)
    dispute, case = head.state, head.state.case
    rulings = dispute.rulings
    # One that is upheld is not carried out twice: totals entered since then already include it.
    while len(rulings) > 1 and rulings[-1].ruling == rulings[-2].ruling:
        rulings.pop()
    if rulings:
        number, ruling, judge = len(rulings), rulings[-1].ruling, rulings[-1].by
        if case.online:
            await restores.renew_if_passed_over(hall, case.game)
            command = game.ApplyRuling(case.id, number, ruling, new_secret(), judge, hall.now())
            ruled = (await hall.games.execute(case.game, command)).state
            if case.tournament and case.match and ruled.revision:
                news = jobs.AdvanceTournament(case.tournament, case.match, result_of(ruled))
                await progress.advance(hall, news)
        elif case.tournament and case.match:
            on_match = tournament.ApplyRuling(
                case.match, case.game, case.id, number, ruling, actor=judge, at=hall.now()
            )
            await hall.tournaments.execute(case.tournament, on_match)
    if case.tournament and case.match:
        hold = tournament.SetHold(
            case.match, case.game, case.id, head.tip.version, dispute.awaits_ruling, at=hall.now()
        )
        await hall.tournaments.execute(case.tournament, hold)


async def attend(hall: Hall, dispute_id: str) -> tuple[int, int | None]:
    since = (await hall.disputes.load(dispute_id)).state.credited_until
    at, outages = await hall.heartbeat.reading_since(since)
    head = await hall.disputes.execute(dispute_id, Tick(outages, at=at))
    return head.tip.version, head.state.deadline if head.state.deadline > at else None
