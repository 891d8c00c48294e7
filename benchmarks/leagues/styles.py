"""Ways of playing that have nothing in common with `steady`, or with the playouts behind luck.

Each bids, names trump, passes and plays by rules of its own.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from meldhall_engine.bots import random, steady
from meldhall_engine.cards import RANKS, SUIT_OF, Card, Suit
from meldhall_engine.core.seats import CLOCKWISE_FROM, SIDE_OF
from meldhall_engine.game import View
from meldhall_engine.hand.scoring import CARD_POINTS, all_trick_points
from meldhall_engine.meld import count_meld
from meldhall_engine.moves import Bid, Give, Move, NameTrump, Pass, Play
from meldhall_engine.tricks import winner_index


class Style(NamedTuple):
    # What the hand may bid with this trump, in addition to its meld, as a share of the tricks.
    hopes: Callable[[Sequence[Card], Suit], float]
    # The higher this is, the sooner a card is passed to the bidder, and the longer it is kept.
    prizes: Callable[[Card, Suit], float]
    leads: Callable[[View, list[Card]], Card]
    follows: Callable[[View, list[Card]], Card]

    def choose(self, view: View, rng: Random) -> Move:
        if view.phase == "auction":
            return self._call(view)
        if view.phase == "trump":
            choices = [move for move in view.legal if isinstance(move, NameTrump)]
            return max(choices, key=lambda move: self._reach(view, move.suit))
        if view.give_count:
            return Give(self._packet(view))
        cards = [move.card for move in view.legal if isinstance(move, Play)]
        return Play((self.follows if view.trick else self.leads)(view, cards))

    def _reach(self, view: View, trump: Suit) -> float:
        meld = count_meld(view.rules, trump, view.hand).total
        return meld + all_trick_points(view.rules) * self.hopes(view.hand, trump)

    def _call(self, view: View) -> Move:
        held = {SUIT_OF[card] for card in view.hand}
        if view.rules.trump_needs_marriage:
            held = {suit for suit in held if {f"K{suit}", f"Q{suit}"} <= set(view.hand)}
        reach = max((self._reach(view, suit) for suit in held), default=0)
        return Bid(view.bid_range.min) if view.bid_range and reach >= view.bid_range.min else Pass()

    def _packet(self, view: View) -> tuple[Card, ...]:
        trump = view.trump
        assert trump is not None
        cards = sorted(view.hand, key=lambda card: self.prizes(card, trump))
        if view.phase == "pass":
            return tuple(cards[-view.give_count :])
        melded = Counter(count_meld(view.rules, trump, view.hand).cards)
        spare = Counter(cards) - melded
        return (*spare.elements(), *melded.elements())[: view.give_count]


def _height(card: Card) -> int:
    return len(RANKS) - RANKS.index(card[0])


def _share(hand: Sequence[Card], among: Callable[[Card], bool]) -> float:
    return sum(map(among, hand)) / len(hand)


def _winning(view: View, cards: list[Card]) -> list[Card]:
    assert view.trump is not None
    return [c for c in cards if winner_index(view.trump, (*view.trick, c)) == len(view.trick)]


def _partner_has_it(view: View) -> bool:
    assert view.trump is not None
    assert view.leader is not None
    assert view.seat is not None
    players = view.rules.players
    winner = CLOCKWISE_FROM[players][view.leader][winner_index(view.trump, view.trick)]
    return SIDE_OF[players][winner] == SIDE_OF[players][view.seat]


def _lead_highest(view: View, cards: list[Card]) -> Card:
    return max(cards, key=lambda card: (_height(card), SUIT_OF[card] != view.trump))


def _pull_trump(view: View, cards: list[Card]) -> Card:
    bid_it = view.contract is not None and view.contract.seat == view.seat
    trumps = [card for card in cards if SUIT_OF[card] == view.trump]
    if bid_it and trumps and len(view.tricks) < 3:
        return max(trumps, key=lambda card: (card[0] == "A", card[0] == "Q"))
    return max(cards, key=lambda card: (card[0] == "A", -_height(card)))


def _lead_long_suit(view: View, cards: list[Card]) -> Card:
    lengths = Counter(SUIT_OF[card] for card in view.hand if SUIT_OF[card] != view.trump)
    return max(cards, key=lambda card: (card[0] == "A", lengths[SUIT_OF[card]], -_height(card)))


def _win_high(view: View, cards: list[Card]) -> Card:
    winning = _winning(view, cards)
    return max(winning, key=_height) if winning else min(cards, key=_height)


def _smear(view: View, cards: list[Card]) -> Card:
    points = CARD_POINTS[view.rules.counters]
    if _partner_has_it(view):
        return max(cards, key=lambda card: (card[0] != "A", points[card], -_height(card)))
    return min(_winning(view, cards) or cards, key=_height)


def _third_hand_high(view: View, cards: list[Card]) -> Card:
    return min(cards, key=_height) if len(view.trick) == 1 else _win_high(view, cards)


STYLES: dict[str, Callable[[View, Random], Move]] = {
    "steady": steady.choose,
    # Bids on aces and tens, and takes every trick that it can.
    "grabber": Style(
        lambda hand, trump: (
            0.45
            + 0.8 * _share(hand, lambda card: card[0] in "AT")
            + 0.4 * _share(hand, lambda card: SUIT_OF[card] == trump)
        ),
        lambda card, trump: _height(card) + 4 * (SUIT_OF[card] == trump),
        _lead_highest,
        _win_high,
    ).choose,
    # Bids on the length of a suit, passes trump, and draws it.
    "trumper": Style(
        lambda hand, trump: 0.1 + 2 * _share(hand, lambda card: SUIT_OF[card] == trump),
        lambda card, trump: _height(card) + 10 * (SUIT_OF[card] == trump),
        _pull_trump,
        _smear,
    ).choose,
    # Bids its meld and a fixed sum, and hopes for pinochles.
    "melder": Style(
        lambda hand, trump: 0.85 + 0.1 * _share(hand, lambda card: SUIT_OF[card] == trump),
        lambda card, trump: (
            3 * (SUIT_OF[card] == trump) + 2 * (card in ("QS", "JD")) + (card[0] == "A")
        ),
        _lead_long_suit,
        _third_hand_high,
    ).choose,
}


class Player(NamedTuple):
    """A style, and the shares of its calls and of its cards that are chosen at random."""

    style: str
    wild_calls: float = 0
    wild_cards: float = 0

    def __call__(self, view: View, rng: Random) -> Move:
        if view.phase == "play" and rng.random() < self.wild_cards:
            return random.choose(view, rng)
        if self.wild_calls and view.bid_range and rng.random() < self.wild_calls:
            return rng.choice((Pass(), Bid(view.bid_range.min)))
        return STYLES[self.style](view, rng)
