"""A hand packed into one integer, three bits a kind of card, for the paths that run every move.

Holdings add and subtract as numbers do, and `holding & mask` keeps the cards of some kinds.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final

from meldhall_engine.cards import CARDS, PLACE, SUIT_OF, SUITS, Card, Suit

Holding = int

SHIFT: Final[dict[Card, int]] = {card: 3 * place for card, place in PLACE.items()}
ONE: Final[dict[Card, Holding]] = {card: 1 << shift for card, shift in SHIFT.items()}
KIND: Final[dict[Card, int]] = {card: 0b111 << shift for card, shift in SHIFT.items()}
IN_SUIT: Final[dict[Suit, int]] = {
    suit: sum(KIND[card] for card in CARDS if SUIT_OF[card] == suit) for suit in SUITS
}
_EACH: Final = sum(ONE.values())
_SPADES, _HEARTS, _DIAMONDS, _CLUBS = IN_SUIT.values()


def pack(cards: Iterable[Card]) -> Holding:
    return sum(map(ONE.__getitem__, cards))


def unpack(holding: Holding) -> tuple[Card, ...]:
    return (
        _unpack_suit(holding & _SPADES)
        + _unpack_suit(holding & _HEARTS)
        + _unpack_suit(holding & _DIAMONDS)
        + _unpack_suit(holding & _CLUBS)
    )


def one_of_each(holding: Holding) -> Holding:
    """Keep one copy of each kind of card in the holding."""
    return (holding | holding >> 1 | holding >> 2) & _EACH


def cards_in_complete_sets(holding: Holding, sets: tuple[Holding, ...]) -> Holding:
    """Keep the cards that belong to any set of which the hand has every kind."""
    kinds, found = one_of_each(holding), 0
    for each in sets:
        if kinds & each == each:
            found |= each
    return holding & found * 0b111


def count(holding: Holding, card: Card) -> int:
    """Count the copies of one card in the holding."""
    return holding >> SHIFT[card] & 0b111


def size(holding: Holding) -> int:
    """Count the cards in the holding."""
    ones, twos, fours = holding & _EACH, holding >> 1 & _EACH, holding >> 2 & _EACH
    return ones.bit_count() + 2 * twos.bit_count() + 4 * fours.bit_count()


def cards_not_in(holding: Holding, other: Holding) -> Holding:
    """Return the cards of `holding` that are left once those of `other` are taken away."""
    difference = other - holding
    # A kind that falls short borrows from the next one up, and that shows in the lowest bits.
    if difference >= 0 and not (other ^ holding ^ difference) & _EACH:
        return 0
    while both := one_of_each(holding) & one_of_each(other):
        holding, other = holding - both, other - both
    return holding


@cache
def _unpack_suit(holding: Holding) -> tuple[Card, ...]:
    return tuple(card for card in CARDS for _ in range(count(holding, card)))
