"""Estimating what a hand can make as the bidder, and in which suit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from meldhall_engine.core.kernel import SPADES
from meldhall_engine.core.multiset import Multiset
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.playouts.ranks import ACES, KINGS, NINES, QUEENS
from meldhall_engine.rules import Rules, hand_size
from meldhall_engine.simulation.melding import MeldCounter

if TYPE_CHECKING:
    from mypy_extensions import i64


class Appraiser:
    """Estimates a hand's reach: the most that it pays to bid with it, under some rules.

    The figures come from regressions on the policy's own playouts, less a margin for safety.
    """

    def __init__(self, rules: Rules) -> None:
        table: int = all_trick_points(rules)
        passed: int = min(rules.pass_cards, 4)
        alone: bool = rules.players == 3
        self.table: i64 = table
        self._needs_marriage: bool = rules.trump_needs_marriage
        # All of these are in hundredths of a point. A pass breaks up some meld, and makes more.
        self._a_meld_point: i64 = 100 - 6 * passed
        self._a_trump: i64 = table * (95 if alone else 75) // hand_size(rules)
        self._an_ace: i64 = table * (80 if alone else 62 + 5 * passed) // hand_size(rules)
        self._nearly_a_run: i64 = rules.meld.run[0] * (10 if alone else 5 * passed)
        marriages = passed + (8 if rules.deck == "double" else 2)
        share = -10 if alone else 10 + 4 * passed
        self._base: i64 = 100 * marriages * rules.meld.marriage[0] + table * share

    def reach(self, melder: MeldCounter, hand: Multiset, suit: i64) -> i64:
        """Return the reach with this trump, or 0 if it may not be named."""
        trump = SPADES << 6 * suit
        if self._needs_marriage and not (hand.once & trump & KINGS and hand.once & trump & QUEENS):
            return 0
        reach = self._base + self._a_meld_point * melder.points(hand, suit)
        reach += self._a_trump * hand.size_in(trump) + self._an_ace * hand.size_in(ACES)
        missing = trump & ~NINES & ~hand.once
        if missing and not missing & (missing - 1):
            reach += self._nearly_a_run
        return max(reach // 100, 1)

    def best_suit(self, melder: MeldCounter, hand: Multiset) -> tuple[i64, i64]:
        """Return the suit with the highest reach, and that reach."""
        best: i64 = 0
        most: i64 = 0
        suit: i64 = 0
        while suit < 4:
            reach = self.reach(melder, hand, suit)
            if reach > most:
                best, most = suit, reach
            suit += 1
        return best, most
