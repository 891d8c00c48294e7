"""Looking up a hand's meld in tables, which `meld.meld_of` fills as they are needed.

A hand's meld is the sum of a few parts, such as aces around or the marriages in clubs. Each part
depends on at most three counts, so its table is small.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from meldhall_engine.cards import SUITS, Suit, card_of
from meldhall_engine.core.multiset import Multiset, multiset_of
from meldhall_engine.meld import ACROSS_SUITS, Meld, count_meld
from meldhall_engine.rules import Rules

if TYPE_CHECKING:
    from mypy_extensions import i64

_COUNTS: Final = 5


class MeldValue:
    """What one part of a hand melds. In a part, equal melds are one object."""

    def __init__(self, points: i64, shown: Multiset) -> None:
        self.points = points
        self.shown = shown


class MeldPart:
    """The meld that cards of some `kinds` make. Spare kings and queens may count too."""

    def __init__(self, rules: Rules, trump: Suit | None, kinds: i64, king: i64, queen: i64) -> None:
        self.kinds = kinds
        self._rules = rules
        self._trump = trump
        self._king = king
        self._queen = queen
        self._by_counts: list[MeldValue | None] = [None] * _COUNTS**3
        self._by_melds: dict[tuple[Meld, ...], MeldValue] = {}

    def worth(self, hand: Multiset) -> MeldValue:
        counts = hand.sets_of(self.kinds) * _COUNTS + hand.count(self._king)
        counts = counts * _COUNTS + hand.count(self._queen)
        worth = self._by_counts[counts]
        if worth is None:
            meld = count_meld(self._rules, self._trump, hand.within(self.kinds).cards())
            worth = self._by_melds.setdefault(
                meld.melds, MeldValue(meld.total, multiset_of(meld.cards))
            )
            self._by_counts[counts] = worth
        return worth


class MeldCounter:
    """Counts meld under one set of rules. A trump suit is 0 to 3, or -1 for none."""

    def __init__(self, rules: Rules) -> None:
        across = [
            MeldPart(rules, None, multiset_of(cards).once, 0, 0) for cards in ACROSS_SUITS.values()
        ]
        self._parts: list[list[MeldPart]] = []
        for trump in (None, *SUITS):
            in_suits = [part for suit in SUITS for part in _parts_in(rules, suit, suit == trump)]
            self._parts.append(in_suits + across)

    def parts(self, suit: i64) -> list[MeldPart]:
        return self._parts[suit + 1]

    def points(self, hand: Multiset, suit: i64) -> i64:
        points: i64 = 0
        for part in self.parts(suit):
            points += part.worth(hand).points
        return points

    def shown(self, hand: Multiset, suit: i64) -> Multiset:
        """Return the cards that go on the table."""
        shown = Multiset()
        for part in self.parts(suit):
            shown.include(part.worth(hand).shown)
        return shown


def _parts_in(rules: Rules, suit: Suit, is_trump: bool) -> list[MeldPart]:
    king, queen = _kinds("K", suit), _kinds("Q", suit)
    if not is_trump:
        return [MeldPart(rules, None, king | queen, king, queen)]
    return [
        MeldPart(rules, suit, _kinds("ATKQJ", suit), king, queen),
        MeldPart(rules, suit, _kinds("9", suit), 0, 0),
    ]


def _kinds(ranks: str, suit: Suit) -> i64:
    return multiset_of([card_of(rank, suit) for rank in ranks]).once
