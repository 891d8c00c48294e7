"""A game between two events. It holds every hidden card: show it only through `view`."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.auction import Calls, Contract
from meldhall_engine.audit.reneges import Renege
from meldhall_engine.cards import Card, Suit
from meldhall_engine.game.clock import Clock
from meldhall_engine.game.events import CardsGiven, GameEnded, RulingApplied, Voided
from meldhall_engine.game.setup import Setup
from meldhall_engine.holding import Holding
from meldhall_engine.meld import MeldCount
from meldhall_engine.rules import Rules
from meldhall_engine.scoring import Outcome, SideScore
from meldhall_engine.seats import Seat, Side
from meldhall_engine.tricks import Trick

Phase = Literal["auction", "trump", "pass", "return", "bury", "play", "over"]


class Hand(Struct, frozen=True):
    """What is settled before the first lead."""

    number: int = 0
    dealer: Seat = "N"
    clock_at_deal: Clock | None = None
    widow: tuple[Card, ...] = ()
    calls: Calls = ()
    contract: Contract | None = None
    trump: Suit | None = None
    packets: tuple[CardsGiven, ...] = ()
    melds: dict[Seat, MeldCount] = {}
    reneges: tuple[Renege, ...] = ()

    @property
    def terms(self) -> tuple[Contract, Suit]:
        """The contract and trump, for the phases that come after both."""
        assert self.contract is not None
        assert self.trump is not None
        return self.contract, self.trump


class SheetLine(Struct, frozen=True):
    """A finished hand on the score sheet."""

    hand: int
    dealer: Seat
    contract: Contract | None
    trump: Suit | None
    outcome: Literal[Outcome, Voided]
    sides: dict[Side, SideScore]
    reneges: tuple[Renege, ...]
    last_trick: Trick | None
    forfeited_by: Seat | None


class Game(Struct, frozen=True):
    # What changes with each card is held here and not in `hand`, so that a move copies one struct.
    setup: Setup
    rules: Rules
    scores: dict[Side, int]
    clock: Clock | None
    must_accept: tuple[Seat, ...]
    turn: int = 0
    phase: Phase = "auction"
    to_act: Seat | None = None
    holdings: dict[Seat, Holding] = {}
    trick: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()
    hand: Hand = Hand()
    sheet: tuple[SheetLine, ...] = ()
    secrets: dict[int, str] = {}
    entropy: tuple[str, ...] = ()
    # Held from the start of a game that has a twin until both have ended.
    shared_secret: str | None = None
    last_open_hand: int = 0
    remarks: frozenset[str] = frozenset()
    # The latest ruling in each dispute, oldest first.
    rulings: dict[str, RulingApplied] = {}
    # While the game is paused nobody is to act, and this is whose turn it was.
    interrupted: Seat | None = None
    time_called_in: int | None = None
    end: GameEnded | None = None
    # How many times a result has been given or taken back, and when play last stopped.
    revision: int = 0
    ended_at: int = 0

    @property
    def rated(self) -> bool:
        return self.setup.rated and not self.must_accept

    @property
    def veiled(self) -> bool:
        return self.shared_secret is not None

    @property
    def paused(self) -> bool:
        return self.interrupted is not None

    @property
    def cancelled(self) -> bool:
        return self.end is not None and self.end.ending == "cancelled"

    @property
    def leader(self) -> Seat:
        return self.tricks[-1].winner if self.tricks else self.hand.terms[0].seat

    @property
    def play_has_begun(self) -> bool:
        return bool(self.trick or self.tricks)
