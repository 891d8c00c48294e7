"""Which browsers and tokens have taken up a seat. The table is told of each after the first."""

from meldhall_engine.game import Game, NoteDevices
from meldhall_engine.game.alerts import devices_at, has_hidden_cards
from meldhall_service.runtime.bounded_cache import BoundedCache
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext, per_worker

# By then the table has been told enough, and a player cannot fill the log with their own tokens.
_MOST_COUNTED = 100

_ADD = f"""
    INSERT INTO seat_devices AS seat VALUES ($1, $2, ARRAY[$3])
    ON CONFLICT (game, player) DO UPDATE SET devices = CASE
        WHEN $3 = ANY(seat.devices) OR cardinality(seat.devices) >= {_MOST_COUNTED}
        THEN seat.devices ELSE seat.devices || $3 END
    RETURNING cardinality(devices)
"""


@per_worker
def _device_counts(ctx: AppContext) -> BoundedCache[int]:
    """How many devices a seat had when each device first came to it."""
    return BoundedCache()


def is_recorded(ctx: AppContext, caller: Caller, game_id: str) -> bool:
    """Whether this worker knows that the caller's device has been at this game before."""
    return (game_id, caller.id, caller.device) in _device_counts(ctx)


async def record_device(ctx: AppContext, caller: Caller | None, game: Game) -> Game:
    """Record the caller's device at their seats, and give the game with any alert that it causes.

    Call this before showing a seat anything. The alert is then committed before a card is seen.
    """
    if caller is None or caller.id not in game.setup.seats.values() or not has_hidden_cards(game):
        return game
    sitting = (game.setup.id, caller.id, caller.device)
    devices = await _device_counts(ctx).get(sitting, lambda: ctx.db.fetchval(_ADD, *sitting))
    for seat in game.setup.seats_of(caller.id) if devices > 1 else ():
        if devices > devices_at(game, seat):
            command = NoteDevices(seat, devices, at=ctx.now())
            game = (await ctx.games.execute(game.setup.id, command)).state
    return game
