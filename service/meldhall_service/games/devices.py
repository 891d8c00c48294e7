"""Which browsers and tokens have taken up a seat. The table is told of each after the first."""

from meldhall_engine.game import Game, NoteDevices
from meldhall_engine.game.alerts import devices_at, hides_cards
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall

# By then the table has been told enough, and a player cannot fill the log with their own tokens.
_MOST_COUNTED = 100

_ADD = f"""
    INSERT INTO seat_devices AS seat VALUES ($1, $2, ARRAY[$3])
    ON CONFLICT (game, player) DO UPDATE SET devices = CASE
        WHEN $3 = ANY(seat.devices) OR cardinality(seat.devices) >= {_MOST_COUNTED}
        THEN seat.devices ELSE seat.devices || $3 END
    RETURNING cardinality(devices)
"""


async def take_up(hall: Hall, caller: Caller | None, game: Game) -> Game:
    """Record the caller's device at their seats, and give the game with any alert that it causes.

    Call this before showing a seat anything. The alert is then committed before a card is seen.
    """
    if caller is None or caller.id not in game.setup.seats.values() or not hides_cards(game):
        return game
    sitting = (game.setup.id, caller.id, caller.device)
    devices = await hall.seat_devices.get(sitting, lambda: hall.pool.fetchval(_ADD, *sitting))
    for seat in game.setup.seats_of(caller.id) if devices > 1 else ():
        if devices > devices_at(game, seat):
            command = NoteDevices(seat, devices, at=hall.now())
            game = (await hall.games.execute(game.setup.id, command)).state
    return game
