"""Choosing a card by rules of thumb, from one's own hand and the cards that have been played."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from meldhall_engine.core.kernel import beaters, cards_shown_lacking, suit_of, top_after
from meldhall_engine.core.multiset import Multiset
from meldhall_engine.playouts.ranks import (
    JACKS,
    KINGS,
    NINES,
    QUEENS,
    TENS,
    cheapest,
    outranked_by,
    suits_of,
)
from meldhall_engine.simulation.simulation import Simulation

if TYPE_CHECKING:
    from mypy_extensions import i64

_BLANKS: Final = QUEENS | JACKS | NINES


class CardPlayer:
    """Plays for every seat. It remembers which cards each has shown that it lacks."""

    def __init__(self) -> None:
        self._lacks = [0, 0, 0, 0]
        # Playouts mostly start from one position, so what it showed is kept.
        self._start: list[int] = []
        self._trump_at_start: i64 = 0
        self._lacks_at_start = [0, 0, 0, 0]

    def catch_up(self, sim: Simulation) -> None:
        """Forget any other hand, and take in the cards played so far in this one."""
        if sim.trump != self._trump_at_start or sim.plays != self._start:
            self._start, self._trump_at_start = sim.plays.copy(), sim.trump
            self._lacks_at_start = _shown_to_lack(sim)
        self._lacks = self._lacks_at_start.copy()

    def watch(self, sim: Simulation, card: i64) -> None:
        """Take in a card that is about to be played."""
        if sim.led:
            owed = cards_shown_lacking(sim.heading, sim.trump, sim.led, sim.top, sim.best, card)
            if owed:
                self._lacks[sim.actor] |= int(owed)

    def choose(self, sim: Simulation, cards: i64) -> i64:
        """Return one of these legal cards."""
        if cards & (cards - 1):
            cards = self._follow(sim, cards) if sim.led else self._lead(sim, cards)
        return cards & -cards

    def _lead(self, sim: Simulation, cards: i64) -> i64:
        """Cash winners, draw trump as the bidder, and otherwise get off lead cheaply."""
        me, trump, unseen = sim.actor, sim.trump, _unseen(sim)
        theirs: i64 = 0
        they_trump: i64 = 0
        seat: i64 = 0
        while seat < sim.players:
            if not _are_allies(sim, me, seat):
                lacks: i64 = self._lacks[seat]
                possible = unseen & ~lacks
                theirs |= possible
                if possible & trump:
                    they_trump |= ~suits_of(possible)
            seat += 1
        hand = sim.hands[me]
        tops = cards & ~outranked_by(theirs)
        winners = tops & ~trump & ~they_trump
        if me == sim.bidder and theirs & trump and cards & trump:
            if tops & trump:
                return tops & trump
            # With a pass the side suits are short, so their aces are cashed first.
            may_wait = not winners or not sim.passed.once
            if may_wait and 2 * hand.size_in(trump) > sim.tricks_left:
                return cards & trump & QUEENS or cards & trump & JACKS or cheapest(cards & trump)
        if winners:
            return _in_shortest_suit(hand, winners)
        cards = cards & ~trump or cards
        return cheapest(cards & they_trump & _BLANKS or cards)

    def _follow(self, sim: Simulation, cards: i64) -> i64:
        """Put a counter on a trick that looks safe, and otherwise lose cheaply."""
        me, trump, led = sim.actor, sim.trump, sim.led
        # What the opponents still to play may put on the trick, if they follow suit when they can.
        threats: i64 = 0
        ally_to_come = False
        behind = sim.players - 1 - sim.in_trick
        if behind:
            unseen, seat = _unseen(sim), me
            while behind:
                seat, behind = (seat + 1) % sim.players, behind - 1
                if _are_allies(sim, me, seat):
                    ally_to_come = True
                else:
                    lacks: i64 = self._lacks[seat]
                    threats |= unseen & ~lacks & led or unseen & ~lacks & trump
        safe: i64 = -1
        if threats:
            safe = ~outranked_by(threats) & (trump if threats & trump else -1)
        if sim.best & safe and _are_allies(sim, me, sim.winner):
            return cards & KINGS or cards & TENS or cheapest(cards)
        takers = cards & beaters(trump, led, sim.best) & safe
        defending = not _are_allies(sim, me, sim.bidder)
        if takers & trump and defending:
            return cheapest(takers)
        if takers:
            return takers & KINGS or takers & TENS or cheapest(takers)
        if defending and ally_to_come and sim.best & _BLANKS:
            return cards & KINGS or cheapest(cards)
        return cheapest(cards)


def _in_shortest_suit(hand: Multiset, cards: i64) -> i64:
    best: i64 = 0
    least: i64 = 100
    while cards:
        suit = suit_of(cards & -cards)
        if not best and not cards & ~suit:
            return cards
        length = hand.size_in(suit)
        if length < least:
            best, least = cards & suit, length
        cards &= ~suit
    return best


def _are_allies(sim: Simulation, seat: i64, other: i64) -> bool:
    """Whether two seats play together, as partners do, and the two defenders among three."""
    if sim.players == 4:
        return not (seat ^ other) & 1
    return (seat == sim.bidder) == (other == sim.bidder)


def _unseen(sim: Simulation) -> i64:
    """Return the kinds that the seat to move has not seen the last of, wherever they lie."""
    me, hands = sim.actor, sim.hands
    if sim.players == 4:
        return hands[me ^ 1].once | hands[me ^ 2].once | hands[me ^ 3].once
    kinds = hands[(me + 1) % 3].once | hands[(me + 2) % 3].once
    return kinds if me == sim.bidder else kinds | sim.buried.once


def _shown_to_lack(sim: Simulation) -> list[int]:
    lacks = [0, 0, 0, 0]
    led: i64 = 0
    top: i64 = 0
    best: i64 = 0
    for place, play in enumerate(sim.plays):
        card: i64 = 1 << play % 24
        if place % int(sim.players):
            lacks[play // 24] |= int(
                cards_shown_lacking(sim.heading, sim.trump, led, top, best, card)
            )
            best = card if card & beaters(sim.trump, led, best) else best
            top = top_after(led, top, card)
        else:
            led, top, best = suit_of(card), card, card
    return lacks
