"""A game as one seat, or a spectator, sees it. A bot needs no memory beyond this."""

from datetime import UTC, datetime, timedelta

from msgspec import Struct

from meldhall_engine.auction import Calls, Contract, lowest_bid, step_at
from meldhall_engine.cards import Card, Suit
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.events import Ending
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.game.legal import legal_moves, packet_size
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.game.state import Game, Phase
from meldhall_engine.game.visibility import check_may_watch, may_see
from meldhall_engine.holding import unpack
from meldhall_engine.meld import MeldCount
from meldhall_engine.moves import Move
from meldhall_engine.rules import Rules
from meldhall_engine.seats import Seat, Side
from meldhall_engine.tricks import Trick

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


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


def view(game: Game, seat: Seat | None = None) -> View:
    if seat is None:
        check_may_watch(game)
    hand, setup, clock = game.hand, game.setup, game.clock
    acting = seat is not None and seat == game.to_act
    packets = [packet for packet in hand.packets if seat and may_see(game, (seat,), packet)]
    return View(
        game=setup.id,
        seat=seat,
        phase=game.phase,
        turn=game.turn,
        to_act=game.to_act,
        hand=unpack(game.holdings[seat]) if seat else (),
        legal=legal_moves(game) if acting else (),
        bid_range=_bid_range(game) if acting and game.phase == "auction" else None,
        give_count=packet_size(game) if acting else 0,
        hand_number=hand.number,
        dealer=hand.dealer,
        bids=hand.calls,
        contract=hand.contract,
        widow=hand.widow if hand.contract else (),
        trump=hand.trump,
        gave=next((packet.cards for packet in packets if packet.seat == seat), ()),
        got=next((packet.cards for packet in packets if packet.to == seat), ()),
        melds=hand.melds,
        leader=game.leader if hand.melds else None,
        trick=game.trick,
        tricks=game.tricks,
        last_hand=game.sheet[-1] if game.sheet else None,
        scores=game.scores,
        winner=game.end.winner if game.end else None,
        ending=game.end.ending if game.end else None,
        paused=game.paused,
        time_called=game.time_called_in is not None,
        deadline=as_datetime(clock.deadline(game.to_act)) if clock and game.to_act else None,
        clock=ClockView(setup.clock, clock.banks, clock.timeouts)
        if clock and setup.clock
        else None,
        seats=setup.seats,
        enforcement=setup.enforcement,
        rated=game.rated,
        pool=setup.pool,
        must_accept=game.must_accept,
        tournament=setup.tournament,
        ladder=setup.ladder,
        rules=game.rules,
    )


def as_datetime(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def _bid_range(game: Game) -> BidRange | None:
    rules = game.rules
    lowest = lowest_bid(rules, game.hand.calls)
    return None if lowest is None else BidRange(lowest, rules.max_bid, step_at(rules, lowest))
