"""Applying a dispute's latest ruling to its game, and its hold to its tournament."""

from meldhall_engine import game, tournament
from meldhall_engine.core.seats import SIDES
from meldhall_engine.dispute import Tick
from meldhall_engine.game.ending import result_of
from meldhall_service.disputes import views
from meldhall_service.disputes.parties import load_and_update_parties
from meldhall_service.disputes.views import DisputeView
from meldhall_service.games import restores
from meldhall_service.games.hosting import new_secret
from meldhall_service.projections import jobs
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.tournaments import game_sync


async def apply_ruling_and_hold(ctx: AppContext, job: jobs.SyncDispute) -> None:
    """Apply the latest ruling, and then set or lift the hold.

    Every step is safe to repeat. The hold goes last, so the wrong side is never called.
    """
    head = await load_and_update_parties(ctx, job.dispute)
    dispute, case = head.state, head.state.case
    rulings = dispute.rulings
    # One that is upheld is not carried out twice, which would strike out a replay.
    while len(rulings) > 1 and rulings[-1].is_same_as(rulings[-2]):
        rulings.pop()
    if rulings:
        number, ruling, judge = len(rulings), rulings[-1].ruling, rulings[-1].by
        if case.online:
            await restores.renew_secret_after_restore(ctx, case.game)
            command = game.ApplyRuling(case.id, number, ruling, new_secret(), judge, ctx.now())
            ruled = (await ctx.games.execute(case.game, command)).state
            if case.tournament and case.match and ruled.revision:
                news = jobs.AdvanceTournament(case.tournament, case.match, result_of(ruled))
                await game_sync.record_result(ctx, news)
        elif case.tournament and case.match:
            on_match = tournament.ApplyRuling(
                case.match,
                case.game,
                case.id,
                number,
                ruling,
                rulings[-1].record,
                actor=judge,
                at=ctx.now(),
            )
            await ctx.tournaments.execute(case.tournament, on_match)
    if case.tournament and case.match:
        side = SIDES[len(case.seats)].index(dispute.raised_by) if dispute.raised_by else None
        hold = tournament.SetHold(
            case.match,
            case.game,
            case.id,
            head.tip.version,
            held=dispute.awaits_ruling,
            ruled=bool(rulings),
            side=side,
            at=ctx.now(),
        )
        await ctx.tournaments.execute(case.tournament, hold)


async def apply_and_view(ctx: AppContext, caller: Caller, dispute_id: str) -> DisputeView:
    """Apply a dispute's latest step now, and return the dispute as the caller sees it."""
    # The same job is in the outbox, in case this worker dies first.
    await apply_ruling_and_hold(ctx, jobs.SyncDispute(dispute_id))
    return await views.get(ctx, caller, dispute_id)


async def on_due(ctx: AppContext, dispute_id: str) -> tuple[int, int | None]:
    """Run a dispute's clock. Return its version, and when it is next due."""
    since = (await ctx.disputes.load(dispute_id)).state.credited_until
    at, outages = await ctx.heartbeat.reading_since(since)
    head = await ctx.disputes.execute(dispute_id, Tick(outages, at=at))
    return head.tip.version, head.state.deadline if head.state.deadline > at else None
