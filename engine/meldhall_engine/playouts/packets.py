"""Choosing the cards to pass, return or bury, by what each is worth in meld and in tricks.

A card's worth in tricks is in thousandths of a hand's trick points. The figures were tuned by
playing the policy against itself.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from meldhall_engine.core.kernel import suit_of
from meldhall_engine.core.multiset import Multiset
from meldhall_engine.playouts.ranks import ACES, JACKS, KINGS, NINES, PINOCHLE, QUEENS, TENS
from meldhall_engine.simulation.actions import PASSING
from meldhall_engine.simulation.simulation import Simulation

if TYPE_CHECKING:
    from mypy_extensions import i64


def card_to_give(sim: Simulation, table: i64) -> i64:
    """Return the next card of the packet. `table` is the trick points in a hand."""
    hand = sim.hands[sim.actor]
    passing = sim.stage == PASSING
    # Meld in trump goes along with the cards that the bidder is passed.
    suit = -1 if passing else sim.suit
    shown = sim.melder.shown(hand, suit)
    meld = sim.melder.points(hand, suit)
    rest = hand.copy()
    best: i64 = 0
    most: i64 = -(1 << 40)
    cards = hand.once
    while cards:
        card = cards & -cards
        cards ^= card
        if passing:
            gain = table * worth_to_bidder(sim.trump, sim.passed, card)
        else:
            gain = -table * worth_kept(sim.trump, hand, card)
        if gain > most and card & shown.once and shown.count(card) == hand.count(card):
            rest.remove(card)
            gain -= 1000 * (meld - sim.melder.points(rest, suit))
            rest.add(card)
        if gain > most:
            best, most = card, gain
    return best


def worth_to_bidder(trump: i64, passed: Multiset, card: i64) -> i64:
    """Value a card that joins those `passed`, counting the meld that it may complete."""
    if card & trump:
        if card & NINES:
            return 120
        if card & passed.once:
            return 200 if card & ACES else 130
        return 330 if card & ACES else 280 if card & TENS else 250
    if card & ACES:
        return 150
    # Kings and queens stay, to marry those that come back.
    return (50 if card & PINOCHLE else 0) + (40 if card & JACKS else 10 if card & NINES else 0)


def worth_kept(trump: i64, hand: Multiset, card: i64) -> i64:
    """Value a card in the bidder's hand. Short suits go first, so that they can be trumped."""
    if card & trump:
        return 400 if card & ACES else 300
    length = 30 * hand.size_in(suit_of(card) & ~ACES)
    if card & ACES:
        return length + 120
    # These may meld in the partner's hand, and a king is a counter saved.
    return length - (80 if card & KINGS else 60 if card & (QUEENS | PINOCHLE) else 0)
