"""Cards with their copies, as the kernel's bit masks. A wheel compiles this to machine words.

A `Holding` takes 72 bits, so each sum of two allocates. A search cannot afford that.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from meldhall_engine.cards import CARDS, PLACE, Card

if TYPE_CHECKING:
    from mypy_extensions import i64

EVERY_KIND: Final = 0xFFFFFF


class Multiset:
    """Each field is the mask of the kinds that are held at least that often."""

    def __init__(self, once: i64 = 0, twice: i64 = 0, thrice: i64 = 0, four: i64 = 0) -> None:
        self.once = once
        self.twice = twice
        self.thrice = thrice
        self.four = four

    def __reduce__(self) -> tuple[object, ...]:
        return Multiset, (self.once, self.twice, self.thrice, self.four)

    def __repr__(self) -> str:
        return f"<{' '.join(self.cards())}>"

    def copy(self) -> Multiset:
        return Multiset(self.once, self.twice, self.thrice, self.four)

    def add(self, kinds: i64) -> None:
        """Add one copy of each of these kinds."""
        self.four |= self.thrice & kinds
        self.thrice |= self.twice & kinds
        self.twice |= self.once & kinds
        self.once |= kinds

    def remove(self, kinds: i64) -> None:
        """Remove one copy of each of these kinds, where there is one."""
        self.once &= ~kinds | self.twice
        self.twice &= ~kinds | self.thrice
        self.thrice &= ~kinds | self.four
        self.four &= ~kinds

    def count(self, kinds: i64) -> i64:
        """Count the copies of a card. Of several kinds, count the one that is held most."""
        if not self.twice & kinds:
            return 1 if self.once & kinds else 0
        return 4 if self.four & kinds else 3 if self.thrice & kinds else 2

    def sets_of(self, kinds: i64) -> i64:
        """Count the times that every one of these kinds is held."""
        if kinds & ~self.twice:
            return 0 if kinds & ~self.once else 1
        return 2 if kinds & ~self.thrice else 3 if kinds & ~self.four else 4

    def size(self) -> i64:
        return self.size_in(EVERY_KIND)

    def size_in(self, kinds: i64) -> i64:
        """Count the cards of these kinds."""
        size = count_bits(self.once & kinds) + count_bits(self.twice & kinds)
        if self.thrice:
            size += count_bits(self.thrice & kinds) + count_bits(self.four & kinds)
        return size

    def plus(self, other: Multiset) -> Multiset:
        both = self.copy()
        both.add(other.once)
        both.add(other.twice)
        both.add(other.thrice)
        both.add(other.four)
        return both

    def minus(self, other: Multiset) -> Multiset:
        rest = self.copy()
        rest.remove(other.once)
        rest.remove(other.twice)
        rest.remove(other.thrice)
        rest.remove(other.four)
        return rest

    def include(self, other: Multiset) -> None:
        """Add what it takes to hold all of `other`."""
        self.once |= other.once
        self.twice |= other.twice
        self.thrice |= other.thrice
        self.four |= other.four

    def within(self, kinds: i64) -> Multiset:
        return Multiset(
            self.once & kinds, self.twice & kinds, self.thrice & kinds, self.four & kinds
        )

    def cards(self) -> tuple[Card, ...]:
        """Return the cards by name, in the order of `CARDS`."""
        names: list[Card] = []
        for card in places_in(self.once):
            names += [CARDS[card]] * self.count(bit_of(card))
        return tuple(names)


def multiset_of(cards: Iterable[Card]) -> Multiset:
    held = Multiset()
    for card in cards:
        held.add(bit_of(PLACE[card]))
    return held


def bit_of(place: i64) -> i64:
    one: i64 = 1
    return one << place


def count_bits(mask: i64) -> i64:
    """Count the bits of a mask that has no more than 48."""
    mask -= mask >> 1 & 0x5555_5555_5555
    mask = (mask & 0x3333_3333_3333) + (mask >> 2 & 0x3333_3333_3333)
    mask = (mask + (mask >> 4)) & 0x0F0F_0F0F_0F0F
    mask += mask >> 24
    return (mask + (mask >> 8) + (mask >> 16)) & 0xFF


def lowest_place(mask: i64) -> i64:
    """Return the place of the lowest bit of a mask that has any."""
    return count_bits((mask & -mask) - 1)


def places_in(mask: i64) -> list[int]:
    """List the places of a mask's bits, from the lowest."""
    places: list[int] = []
    while mask:
        places.append(lowest_place(mask))
        mask &= mask - 1
    return places
