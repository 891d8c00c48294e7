"""What the server does in a game unasked: house bots' moves, and the clock."""

from contextlib import suppress

from meldhall_engine.game import Tick, due
from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict
from meldhall_service.games import house_bots
from meldhall_service.games.hosting import new_secret
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.leasing import LEASE_MILLISECONDS


async def on_due(ctx: AppContext, game_id: str) -> tuple[int, int | None]:
    """Play a house bot's turn or run the clock. Return the version, and when it is next due."""
    head = await ctx.games.load(game_id)
    game, seat = head.state, head.state.to_act
    if seat and is_house(game.setup.seats[seat]):
        moved = await house_bots.take_turn(ctx, head, seat)
        if moved is None:
            return head.tip.version, ctx.now() + LEASE_MILLISECONDS
        return moved.tip.version, due(moved.state)
    at, outages = await ctx.heartbeat.reading()
    # Another worker may have got there first.
    with suppress(Conflict):
        head = await ctx.games.execute(game_id, Tick(new_secret(), at, outages))
    return head.tip.version, due(head.state)
