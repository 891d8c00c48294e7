"""Keeping online games in step with their matches, and running a tournament's clock."""

from contextlib import suppress

from meldhall_engine.game import Abandon, CallTime, Cancel, SetPaused
from meldhall_engine.game.ending import result_of
from meldhall_engine.refusals import NotFound
from meldhall_engine.tournament import RecordResult, Tick, Tournament, due
from meldhall_engine.tournament.matches.game_setup import game_setup
from meldhall_service.games import hosting
from meldhall_service.projections import jobs
from meldhall_service.projections.tournament_stream import WantedGameState, wanted_game_states
from meldhall_service.runtime.context import AppContext


async def sync_game(ctx: AppContext, job: jobs.SyncGame) -> None:
    """Create, pause, call time on or cancel a game, as its match now wants.

    Jobs overtake each other, so this goes on until the match has not changed behind its back.
    """
    done: list[WantedGameState | None] = []
    while True:
        tournament = (await ctx.tournaments.load(job.tournament)).state
        wanted = wanted_game_states(tournament, job.match, tournament.held_matches()).get(job.game)
        if [wanted] == done:
            return
        await _apply_to_game(ctx, tournament, job, wanted)
        done = [wanted]


async def _apply_to_game(
    ctx: AppContext, tournament: Tournament, job: jobs.SyncGame, wanted: WantedGameState | None
) -> None:
    leg = tournament.leg(job.match, job.game)
    if leg is None or wanted is None:
        with suppress(NotFound):
            await ctx.games.execute(job.game, Cancel(at=ctx.now()))
        return
    await hosting.begin(ctx, game_setup(tournament, tournament.match(job.match), leg), "system")
    await ctx.games.execute(job.game, SetPaused(wanted.paused, at=ctx.now()))
    if wanted.time_called:
        await ctx.games.execute(job.game, CallTime(at=ctx.now()))
    if wanted.walked_out:
        await ctx.games.execute(job.game, Abandon(wanted.walked_out, at=ctx.now()))


async def sync_and_record_now(
    ctx: AppContext, tournament_id: str, match_id: str, game_id: str
) -> None:
    """Do now what the outbox would, so that a reply shows the game and its match as they end."""
    await sync_game(ctx, jobs.SyncGame(tournament_id, match_id, game_id))
    game = (await ctx.games.load(game_id)).state
    if game.end:
        await record_result(ctx, jobs.AdvanceTournament(tournament_id, match_id, result_of(game)))


async def on_due(ctx: AppContext, tournament_id: str) -> tuple[int, int | None]:
    """Run a tournament's clock. Return its version, and when it is next due."""
    at, outages = await ctx.heartbeat.reading()
    head = await ctx.tournaments.execute(tournament_id, Tick(outages, actor="clock", at=at))
    return head.tip.version, due(head.state)


async def record_result(ctx: AppContext, job: jobs.AdvanceTournament) -> None:
    """Carry an online game's result to its match."""
    command = RecordResult(job.match, job.result, at=ctx.now())
    await ctx.tournaments.execute(job.tournament, command)
