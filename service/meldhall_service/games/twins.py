"""Two games that share their deals stay veiled until both have ended."""

from meldhall_engine.game import Cancel, Game, Unveil
from meldhall_service.projections import jobs
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext


async def unveil(ctx: AppContext, job: jobs.UnveilTwins) -> None:
    """Unveil two twin games if both have ended. The end of each one asks for this."""
    both = _with_twin((await ctx.games.load_cached(job.game)).state)
    if all([(await ctx.games.load(game_id)).state.end for game_id in both]):
        for game_id in both:
            await ctx.games.execute(game_id, Unveil(at=ctx.now()))


async def cancel_both(ctx: AppContext, caller: Caller, game: Game) -> Game:
    """Cancel a game with its twin, since one half alone would give a side the luck of the cards."""
    for game_id in _with_twin(game):
        await ctx.games.execute(game_id, Cancel(caller.id, ctx.now()))
    await unveil(ctx, jobs.UnveilTwins(game.setup.id))
    return (await ctx.games.load(game.setup.id)).state


def _with_twin(game: Game) -> tuple[str, str]:
    assert game.setup.twin is not None
    return game.setup.id, game.setup.twin
