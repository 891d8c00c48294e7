"""Inferring from a seat's view what the other hands held when the meld was shown."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from meldhall_engine.cards import CARDS, SUITS, Card, Suit, card_of
from meldhall_engine.core.seats import CLOCKWISE_FROM, PARTNER, SEATS, Seat
from meldhall_engine.game import View
from meldhall_engine.meld import count_meld
from meldhall_engine.rules import Rules, deck_of
from meldhall_engine.tricks import legal_cards

Cards = tuple[Card, ...]

_MELD_SHAPES: list[Cards] = [
    *((card,) for card in CARDS),
    *((card_of("K", suit), card_of("Q", suit)) for suit in SUITS),
    *(tuple(card_of(rank, suit) for rank in "ATKQJ") for suit in SUITS),
    *(tuple(card_of(rank, suit) for suit in SUITS) for rank in "AKQJ"),
    ("QS", "JD"),
]


class HandFacts(NamedTuple):
    """What is known of one hidden hand.

    A hand `had` these cards, and has `played` some. It never had all of any set in `never`.
    """

    had: Counter[Card]
    played: list[Card]
    never: list[Cards]


def infer_hands(view: View) -> dict[Seat, HandFacts]:
    """Return what the view proves about every hand but the viewer's."""
    found = {
        seat: HandFacts(Counter(), [], [])
        for seat in SEATS[view.rules.players]
        if seat != view.seat
    }
    for seat, before, card in _cards_played(view):
        if seat in found:
            assert view.trump is not None
            _, played, never = found[seat]
            lacks = _kinds_ruled_out(view.rules, view.trump, before, card)
            never += [(kind,) * (played.count(kind) + 1) for kind in lacks]
            played.append(card)
    for seat, (had, played, never) in found.items():
        had |= Counter(played)
        if meld := view.melds.get(seat):
            had |= Counter(meld.cards)
            never += _sets_ruled_out(view.rules, view.trump, meld.cards, meld.total)
    if view.gave and not view.widow:
        assert view.seat is not None
        had = found[PARTNER[view.seat]].had
        # The bidder's packet is the later one, and the partner's may have come back in it.
        had |= Counter(view.gave) - Counter(() if is_bidder(view) else view.got)
    if view.contract and view.widow and not is_bidder(view):
        # The bidder kept or buried the widow, so the other defender has none of those copies.
        (other,) = found.keys() - {view.contract.seat}
        rest = cards_of_others(view) - Counter(view.widow)
        found[other].never.extend((card,) * (rest[card] + 1) for card in view.widow)
    return found


def cards_of_others(view: View) -> Counter[Card]:
    """Count the cards that the viewer neither holds nor has played."""
    played = [card for seat, _, card in _cards_played(view) if seat == view.seat]
    return Counter(deck_of(view.rules)) - Counter((*view.hand, *played))


def is_bidder(view: View) -> bool:
    return view.contract is not None and view.contract.seat == view.seat


def _cards_played(view: View) -> Iterator[tuple[Seat, Cards, Card]]:
    """Yield each card played in this hand, with its seat and the cards before it in the trick."""
    rounds = [(trick.leader, trick.cards) for trick in view.tricks]
    for leader, cards in rounds + ([(view.leader, view.trick)] if view.leader else []):
        for place, card in enumerate(cards):
            yield CLOCKWISE_FROM[view.rules.players][leader][place], cards[:place], card


@lru_cache(maxsize=1 << 10)
def _kinds_ruled_out(rules: Rules, trump: Suit, before: Cards, card: Card) -> Cards:
    """Return the kinds that the player lacks, since they would have made this a renege."""
    return tuple(
        kind for kind in CARDS if card not in legal_cards(rules, trump, before, (card, kind))
    )


@lru_cache(maxsize=1 << 8)
def _sets_ruled_out(rules: Rules, trump: Suit, shown: Cards, total: int) -> list[Cards]:
    """Return sets of cards that the player lacks, since they would have melded more."""

    def adds(cards: Iterable[Card]) -> bool:
        return count_meld(rules, trump, (Counter(shown) | Counter(cards)).elements()).total > total

    multiples = range(1, 5 if rules.deck == "double" else 3)
    least = (next((s * n for n in multiples if adds(s * n)), None) for s in _MELD_SHAPES)
    return [cards for cards in least if cards]
