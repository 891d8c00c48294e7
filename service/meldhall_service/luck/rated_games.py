"""Storing a rated game's luck, and then having it rated."""

import msgspec
from msgspec.structs import replace

from meldhall_engine.game.ending import result_of
from meldhall_engine.ladder.outcomes import luck_of_outcome
from meldhall_engine.luck.games import counted_hands, game_luck
from meldhall_service.luck import deals
from meldhall_service.projections import jobs
from meldhall_service.ratings import recording
from meldhall_service.runtime.context import AppContext


async def store_luck_and_rate(ctx: AppContext, job: jobs.AssessLuck) -> None:
    """Store a game's luck, and rate it as it now stands. It is never rated first without it."""
    game = (await ctx.games.load(job.game)).state
    setup, result = game.setup, result_of(game)
    if not result.void:
        luck = await deals.of_hands(ctx, game, counted_hands(game))
        # A struck hand keeps its figure, since an appeal may bring it back.
        hands = msgspec.json.encode(await deals.stored_luck(ctx, setup.id) | luck).decode()
        lead = luck_of_outcome(game, luck.values()) if setup.ladder else None
        sql = "SELECT note_luck($1, $2, $3, $4, $5)"
        await ctx.db.execute(sql, setup.id, game.revision, hands, setup.ladder, lead)
        result = replace(result, luck=tuple(game_luck(game, luck).luck.values()))
    await recording.rate(ctx, jobs.RateResult(result, setup.pool))
