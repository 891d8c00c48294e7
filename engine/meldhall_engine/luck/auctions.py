"""Auctions among players who value a hand as `steady` does, and misjudge it more or less.

The arithmetic is in whole hundredths of a point, so that every machine gets the same figures.
"""

from random import Random
from typing import Final

from meldhall_engine.bots.steady import expected_points
from meldhall_engine.cards import SUITS
from meldhall_engine.core.multiset import Multiset
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.simulation.actions import AUCTION, BID, BUNCH, MISDEAL, NAMING, PASS, TRUMP
from meldhall_engine.simulation.simulation import Simulation

# At the most careless table, how far a seat may misjudge its hand and each of its suits, as
# percentages of the trick points. The errors fall off by this power, so most tables have little.
_HAND_ERROR: Final = 160
_SUIT_ERROR: Final = 80
_POWER: Final = 8
_WILD_CALLS: Final = 0.11


class AuctionSimulator:
    """The players of one deal, who can bid it again and again."""

    def __init__(self, dealt: Simulation, rng: Random) -> None:
        self._rules = dealt.rules
        self._draw = rng.random
        self._table: int = all_trick_points(dealt.rules)
        self._reaches = [self._reach(hand) for hand in dealt.hands]
        self._with_widow = self._reaches
        if dealt.widow.size():
            self._with_widow = [self._reach(hand.plus(dealt.widow)) for hand in dealt.hands]

    def hold_auction(self, hand: Simulation, carelessness: int) -> None:
        """Take a fresh deal as far as the naming of trump. `carelessness` runs from 0 to 100."""
        widest: int = self._table * carelessness**_POWER // 100**_POWER
        errors, limits = [], []
        for seat, reaches in enumerate(self._reaches):
            own = [self._error(widest * _SUIT_ERROR) for _ in reaches]
            suit = _best(reaches, own, hand.open_suits(hand.hands[seat]))
            limit = reaches[suit] + own[suit] + self._error(widest * _HAND_ERROR)
            errors.append(own)
            limits.append(limit // 100 if suit >= 0 else 0)
        while hand.stage <= NAMING:
            legal, seat = int(hand.legal_mask()), int(hand.actor)
            if legal >> MISDEAL & 1:
                hand.step(MISDEAL)
            elif hand.stage == AUCTION:
                hand.step(self._call(hand, legal, limits[seat]))
            else:
                hand.step(TRUMP + _best(self._with_widow[seat], errors[seat], legal >> TRUMP))

    def _reach(self, hand: Multiset) -> list[int]:
        cards = hand.cards()
        return [round(100 * expected_points(self._rules, suit, cards)) for suit in SUITS]

    def _error(self, widest: int) -> int:
        draw: float = self._draw()
        return int(draw * float(2 * widest + 1)) - widest

    def _call(self, hand: Simulation, legal: int, limit: int) -> int:
        if not legal >> BID & 1:
            return PASS
        draw: float = self._draw()
        if draw < _WILD_CALLS:
            return BID if draw < _WILD_CALLS / 2 else PASS
        if hand.bidder >= 0 and hand.bidder % hand.sides == hand.actor % hand.sides:
            return PASS
        if limit >= hand.lowest_bid():
            return BID
        return BUNCH if legal >> BUNCH & 1 else PASS


def _best(reaches: list[int], errors: list[int], allowed: int) -> int:
    """Return the allowed suit that seems to reach furthest, or -1 if there is none."""
    best = -1
    for suit in range(4):
        if allowed >> suit & 1 and (
            best < 0 or reaches[suit] + errors[suit] > reaches[best] + errors[best]
        ):
            best = suit
    return best
