"""Masks of the kernel's card bits, by rank."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

ACES: Final = 0o01_01_01_01
TENS: Final = 0o02_02_02_02
KINGS: Final = 0o04_04_04_04
QUEENS: Final = 0o10_10_10_10
JACKS: Final = 0o20_20_20_20
NINES: Final = 0o40_40_40_40
PINOCHLE: Final = 0o00_20_00_10


def outranked_by(cards: i64) -> i64:
    """Return the cards that are lower than one of these in its own suit."""
    lower = cards << 1 & ~ACES
    lower |= lower << 1 & ~ACES
    lower |= lower << 2 & ~(ACES | TENS)
    return (lower | lower << 1 & ~ACES) & 0o77_77_77_77


def suits_of(cards: i64) -> i64:
    """Return every card of the suits that these are in."""
    return ((cards | outranked_by(cards)) >> 5 & ACES) * 0o77


def cheapest(cards: i64) -> i64:
    """Return those of the lowest rank among these cards."""
    return (
        cards & NINES or cards & JACKS or cards & QUEENS or cards & KINGS or cards & TENS or cards
    )
