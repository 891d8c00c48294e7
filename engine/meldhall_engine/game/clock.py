"""The move clock. Times are milliseconds since 1970, UTC."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from meldhall_engine.outages import Credit, Outage, credit_for
from meldhall_engine.seats import Seat

TIMEOUTS_TO_FORFEIT = 3


class TimeControl(Struct, frozen=True, forbid_unknown_fields=True):
    """Each move has its own seconds. Time beyond them comes out of the seat's bank for the game."""

    move_seconds: Annotated[int, Meta(ge=1, le=604_800)] = 30
    bank_seconds: Annotated[int, Meta(ge=0, le=604_800)] = 120


class Clock(Struct, frozen=True):
    per_move: int
    turn_began: int
    banks: dict[Seat, int]
    moves: dict[Seat, int]
    timeouts: dict[Seat, int]
    # What this turn has been given back for outages, and up to when they are accounted for.
    credit: int = 0
    credited_until: int = 0

    @classmethod
    def start(cls, control: TimeControl, seats: Iterable[Seat], at: int) -> Self:
        zeros = dict.fromkeys(seats, 0)
        banks = dict.fromkeys(zeros, control.bank_seconds * 1000)
        return cls(control.move_seconds * 1000, at, banks, zeros, zeros)

    def deadline(self, seat: Seat) -> int:
        return self.turn_began + self.credit + self.per_move + self.banks[seat]

    def after_move(self, seat: Seat, at: int) -> Self:
        left = max(0, min(self.banks[seat], self.deadline(seat) - at))
        return replace(
            self,
            turn_began=at,
            credit=0,
            credited_until=0,
            banks=self.banks | {seat: left},
            moves=self.moves | {seat: self.moves[seat] + 1},
        )

    def restarted(self, at: int) -> Self:
        return replace(self, turn_began=at, credit=0, credited_until=0)

    def owed_for(self, outages: Sequence[Outage], at: int) -> Credit | None:
        """How long the server was down in this turn, beyond what has been credited."""
        return credit_for(outages, self.credited_until or self.turn_began, at)
