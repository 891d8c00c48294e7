"""A game's hands: the one under way, and those on the score sheet."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.cards import Card, Suit
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.game.clock import Clock
from meldhall_engine.game.events import CardsGiven, Voided
from meldhall_engine.hand.auction import Calls, Contract
from meldhall_engine.hand.reneges import Renege
from meldhall_engine.hand.scoring import Outcome, SideScore
from meldhall_engine.meld import MeldCount
from meldhall_engine.tricks import Trick


class HandDetails(Struct, frozen=True):
    """The hand under way, apart from its cards and tricks: the dealer, auction, pass and meld."""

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
