"""Dealing unseen cards at random to hands that each rule some out. Cards are kernel bits."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import i64


class PartialHand:
    """A hand, or the widow, that `had` some known cards and is to be dealt `size` more.

    Its lists go by copy: `_copies[1]` is the kinds of which it has a second copy.
    """

    def __init__(self, size: i64, had: list[int]) -> None:
        self.size = size
        self.dealt: list[int] = []
        self._copies = [0] * 5
        self._barred = [0] * 5
        self._barred_sets: list[list[int]] = [[] for _ in range(5)]
        for card in had:
            self._copies[self._count(card)] |= card

    def forbid(self, kinds: i64, times: i64) -> None:
        """Rule out holding `times` copies of every one of these kinds."""
        if times > 4:
            return
        if kinds & (kinds - 1):
            self._barred_sets[times - 1].append(kinds)
        else:
            self._barred[times - 1] |= kinds

    def admits(self, card: i64) -> bool:
        """Whether it can take this card without holding something that is ruled out."""
        copy = self._count(card)
        if card & self._barred[copy]:
            return False
        kinds: i64 = card | self._copies[copy]
        for barred in self._barred_sets[copy]:
            if barred & card and not barred & ~kinds:
                return False
        return True

    def put(self, card: i64) -> None:
        self._copies[self._count(card)] |= card
        self.dealt.append(card)

    def take(self, place: int) -> i64:
        card: i64 = self.dealt.pop(place)
        self._copies[self._count(card) - 1] ^= card
        return card

    def _count(self, card: i64) -> i64:
        copies: i64 = 0
        while card & self._copies[copies]:
            copies += 1
        return copies


def deal_unseen(
    partial_hands: list[PartialHand], cards: list[int], random: Callable[[], float]
) -> bool:
    """Fill the hands afresh, and say whether that worked.

    A card that only full hands admit turns another card out of one.
    """
    for partial_hand in partial_hands:
        while partial_hand.dealt:
            partial_hand.take(-1)
    waiting = cards.copy()
    for _ in range(4 * len(cards)):
        if not waiting:
            break
        card = waiting.pop(int(random() * len(waiting)))
        allowed = [
            partial_hand
            for partial_hand in partial_hands
            if partial_hand.size and partial_hand.admits(card)
        ]
        if not allowed:
            return False
        gaps: i64 = 0
        for partial_hand in allowed:
            gaps += partial_hand.size - len(partial_hand.dealt)
        if gaps:
            gap: i64 = int(random() * int(gaps))
            for partial_hand in allowed:
                gap -= partial_hand.size - len(partial_hand.dealt)
                if gap < 0:
                    partial_hand.put(card)
                    break
        else:
            partial_hand = allowed[int(random() * len(allowed))]
            waiting.append(partial_hand.take(int(random() * len(partial_hand.dealt))))
            partial_hand.put(card)
    return not waiting
