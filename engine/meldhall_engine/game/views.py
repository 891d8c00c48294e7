"""A game as one seat, or a spectator, sees it. A bot needs no memory beyond this."""

from datetime import UTC, datetime, timedelta

from msgspec import Struct

from meldhall_engine.cards import Card, Suit
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.events import Alert, Ending
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.game.state import Phase
from meldhall_engine.hand.auction import Calls, Contract
from meldhall_engine.meld import MeldCount
from meldhall_engine.moves import Move
from meldhall_engine.rules import Rules
from meldhall_engine.tricks import Trick

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class BidRange(Struct, frozen=True):
    """Bids run from `min` to `max`, in multiples of `step`; see also `big_bids_above`."""

    min: int
    max: int
    step: int


class ClockView(Struct, frozen=True):
    control: TimeControl
    bank_milliseconds: dict[Seat, int]
    timeouts: dict[Seat, int]


class View(Struct, frozen=True, kw_only=True):
    """A game as the caller sees it. A spectator has no `seat`, `hand` or `legal` moves."""

    game: str
    seat: Seat | None
    phase: Phase
    turn: int
    to_act: Seat | None
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    bid_range: BidRange | None
    give_count: int

    hand_number: int
    dealer: Seat
    bids: Calls
    contract: Contract | None
    widow: tuple[Card, ...]
    trump: Suit | None
    gave: tuple[Card, ...]
    got: tuple[Card, ...]
    melds: dict[Seat, MeldCount]
    leader: Seat | None
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]

    last_hand: SheetLine | None
    scores: dict[Side, int]
    winner: Side | None
    ending: Ending | None
    paused: bool
    time_called: bool
    deadline: datetime | None
    clock: ClockView | None

    seats: dict[Seat, str]
    enforcement: Enforcement
    rated: bool
    pool: str | None
    must_accept: tuple[Seat, ...]
    tournament: str | None
    ladder: str | None
    rules: Rules
    alerts: tuple[Alert, ...] = ()


def as_datetime(milliseconds: int) -> datetime:
    return _EPOCH + _MILLISECOND * milliseconds
