"""The move clock. Times are milliseconds since 1970, UTC."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from meldhall_engine.core.seats import Seat
from meldhall_engine.streams.outages import Credit, Outage, credit_for

TIMEOUTS_TO_FORFEIT = 3
# A ruling can reopen a game long after its players have gone.
SECONDS_TO_RETURN = 86_400


class TimeControl(Struct, frozen=True, forbid_unknown_fields=True):
    """Each move has its own seconds. Time beyond them comes out of the seat's bank for the game."""

    move_seconds: Annotated[int, Meta(ge=1, le=604_800)] = 30
    bank_seconds: Annotated[int, Meta(ge=0, le=604_800)] = 120


def arrival_seconds(control: TimeControl) -> int:
    """Return how long a tournament's game waits for players, who did not choose its start."""
    return min(300, 10 * control.move_seconds)


class Clock(Struct, frozen=True):
    """A game's clock: when this turn began, and each seat's bank, moves and timeouts."""

    per_move: int
    turn_began: int
    banks: dict[Seat, int]
    moves: dict[Seat, int]
    timeouts: dict[Seat, int]
    # What this turn has been given back for outages, and up to when they are accounted for.
    credit: int = 0
    credited_until: int = 0
    # The seats not known to be at the table, and how long from this turn's start they may take.
    awaited: tuple[Seat, ...] = ()
    grace: int = 0

    @classmethod
    def start(cls, control: TimeControl, seats: Iterable[Seat], at: int) -> Self:
        zeros = dict.fromkeys(seats, 0)
        banks = dict.fromkeys(zeros, control.bank_seconds * 1000)
        return cls(control.move_seconds * 1000, at, banks, zeros, zeros)

    def deadline(self, seat: Seat) -> int:
        grace = self.grace if seat in self.awaited else 0
        return self.turn_began + self.credit + grace + self.per_move + self.banks[seat]

    def awaiting_all(self, seconds: int) -> Self:
        """Stop each seat's time until it has moved, or until these seconds have passed."""
        grace = max(self.grace, seconds * 1000)
        return replace(self, awaited=tuple(sorted(self.banks)), grace=grace) if grace else self

    def after_move(self, seat: Seat, at: int) -> Self:
        """Charge the seat's bank for its move, and start the next turn."""
        left = max(0, min(self.banks[seat], self.deadline(seat) - at))
        return replace(
            self._after_arrival(seat, at) if self.awaited else self,
            turn_began=at,
            credit=0,
            credited_until=0,
            banks=self.banks | {seat: left},
            moves=self.moves | {seat: self.moves[seat] + 1},
        )

    def _after_arrival(self, seat: Seat, at: int) -> Self:
        """Stop waiting for this seat, and take the time that it used off the wait."""
        taken = max(0, at - self.turn_began - self.credit)
        # Those who came earlier may have gone again during a long wait.
        was_late = seat in self.awaited and taken > self.per_move + self.banks[seat]
        unseen = sorted(self.banks) if was_late else self.awaited
        awaited = tuple(each for each in unseen if each != seat)
        if not awaited or taken >= self.grace:
            return replace(self, awaited=(), grace=0)
        return replace(self, awaited=awaited, grace=self.grace - taken)

    def restarted(self, at: int) -> Self:
        return replace(self, turn_began=at, credit=0, credited_until=0)

    def owed_for(self, outages: Sequence[Outage], at: int) -> Credit | None:
        """Return how long the server was down in this turn, beyond what has been credited."""
        return credit_for(outages, self.credited_until or self.turn_began, at)
