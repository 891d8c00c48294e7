"""What the players at a table are called."""

from collections import Counter
from collections.abc import Mapping

from meldhall_engine.core.seats import SEAT_NAMES, Seat
from meldhall_engine.game.setup import HOUSE, is_house
from meldhall_service.accounts import players
from meldhall_service.runtime.context import AppContext


async def names_by_seat(
    ctx: AppContext, seats: Mapping[Seat, str], *, on_ladder: bool = False
) -> dict[Seat, str]:
    """Name each seat's player, with no two alike: the same house bot may sit in every seat.

    On a ladder everybody is a bot, so there a house bot goes by its own name.
    """
    found = await players.find(ctx, seats.values())
    alike = Counter(found[player].name for player in seats.values())

    def name(seat: Seat, player: str) -> str:
        if is_house(player) and on_ladder:
            return f"{player.removeprefix(HOUSE).capitalize()} ({SEAT_NAMES[seat]})"
        if is_house(player):
            return f"{SEAT_NAMES[seat]} bot"
        own = found[player].name
        return f"{own} ({SEAT_NAMES[seat]})" if alike[own] > 1 else own

    return {seat: name(seat, player) for seat, player in seats.items()}
