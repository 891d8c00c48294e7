"""Seats and sides, and their order round the table.

Seats go clockwise. A side is named by its seats: `NS` and `EW`, or with three players `N`.
"""

from typing import Final, Literal

Seat = Literal["N", "E", "S", "W"]
Side = Literal["NS", "EW", "N", "E", "S"]

SEAT_NAMES: Final[dict[Seat, str]] = {"N": "North", "E": "East", "S": "South", "W": "West"}
PARTNER: Final[dict[Seat, Seat]] = {"N": "S", "E": "W", "S": "N", "W": "E"}
NUMBER_OF: Final[dict[Seat, int]] = {"N": 0, "E": 1, "S": 2, "W": 3}

# Each of these is looked up by the number of players.
SEATS: Final[dict[int, tuple[Seat, ...]]] = {3: ("N", "E", "S"), 4: ("N", "E", "S", "W")}
SIDES: Final[dict[int, tuple[Side, ...]]] = {3: ("N", "E", "S"), 4: ("NS", "EW")}
SIDE_OF: Final[dict[int, dict[Seat, Side]]] = {
    players: {seat: side for seat in seats for side in SIDES[players] if seat in side}
    for players, seats in SEATS.items()
}
CLOCKWISE_FROM: Final[dict[int, dict[Seat, tuple[Seat, ...]]]] = {
    players: {seat: seats[place:] + seats[:place] for place, seat in enumerate(seats)}
    for players, seats in SEATS.items()
}
LEFT_OF: Final[dict[int, dict[Seat, Seat]]] = {
    players: {seat: order[1] for seat, order in orders.items()}
    for players, orders in CLOCKWISE_FROM.items()
}
