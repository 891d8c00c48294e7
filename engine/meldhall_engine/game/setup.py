"""What is fixed when a game is created."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.core.seats import SEATS, SIDE_OF, Seat, Side
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules

Enforcement = Literal["strict", "table"]

HOUSE = "house:"


class Setup(Struct, frozen=True, kw_only=True):
    id: str
    rules: Rules
    seats: dict[Seat, str]
    enforcement: Enforcement = "strict"
    clock: TimeControl | None = None
    # How long the clock waits for the players to come: at the start, and after a pause or restore.
    arrival_seconds: int = 0
    first_dealer: Seat | None = None
    rated: bool = False
    # With none, it is rated in the pool for its kind of players.
    pool: str | None = None
    # The game counts as rated only once these seats have accepted it.
    must_accept: tuple[Seat, ...] = ()
    # Where a winner is needed, this side wins a game that extra hands leave level.
    better_seed: Side | None = None
    tournament: str | None = None
    match: str | None = None
    ladder: str | None = None
    # The game that is dealt the same cards, with the sides swapped.
    twin: str | None = None

    def seats_of(self, player: str | None) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS[self.rules.players] if self.seats[seat] == player)


def is_house(player: str) -> bool:
    """Whether this player is one of the house bots."""
    return player.startswith(HOUSE)


def check_setup(setup: Setup) -> None:
    rules = setup.rules
    seats = SEATS[rules.players]
    if set(setup.seats) != set(seats):
        raise Invalid("wrong_seats", f"This game needs a player in each of {', '.join(seats)}.")
    for player in setup.seats.values():
        sides = {SIDE_OF[rules.players][seat] for seat in setup.seats_of(player)}
        if len(sides) > 1 and not is_house(player):
            raise Invalid("both_sides", f"{player} cannot sit on more than one side.")
    if setup.first_dealer and rules.first_dealer == "cut":
        raise Invalid(
            "dealer_is_cut",
            "These rules cut for the deal. To name a dealer, set first_dealer=host.",
        )
    if setup.first_dealer and setup.first_dealer not in seats:
        raise Invalid("wrong_seats", f"The dealer must be one of {', '.join(seats)}.")
