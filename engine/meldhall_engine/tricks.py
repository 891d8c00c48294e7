"""Deciding who wins a trick and which cards may go on it.

Legal moves, the refusal of a card and the search for reneges all come from `core.piles`, and so
from the same kernel as the solver's moves.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from meldhall_engine.cards import SUIT_NAMES, SUIT_OF, Card, Suit
from meldhall_engine.core.holding import IN_SUIT, KIND, Holding, pack, unpack
from meldhall_engine.core.piles import pile_of, winning_card
from meldhall_engine.core.seats import Seat
from meldhall_engine.rules import Rules

Reason = Literal["must_follow", "must_beat", "must_trump", "must_overtrump"]


class Trick(Struct, frozen=True):
    """A finished trick, with its cards in the order played."""

    leader: Seat
    cards: tuple[Card, ...]
    winner: Seat


class Fault(NamedTuple):
    """Why a card is illegal, and the cards in the hand that make it so."""

    reason: Reason
    owed: tuple[Card, ...]


def winner_index(trump: Suit, trick: Sequence[Card]) -> int:
    """Return the place in the trick of the card that is winning it."""
    return trick.index(winning_card(trump, trick))


def playable(rules: Rules, trump: Suit, trick: tuple[Card, ...], holding: Holding) -> Holding:
    """Return the cards of a packed hand that may go on this trick."""
    return pile_of(rules, trump, trick).allows(holding) if trick else holding


def fault(
    rules: Rules, trump: Suit, trick: tuple[Card, ...], holding: Holding, card: Card
) -> Fault | None:
    """Return what is wrong with playing `card` from `holding`, or None if it is legal."""
    allowed = playable(rules, trump, trick, holding)
    if allowed & KIND[card]:
        return None
    led = SUIT_OF[trick[0]]
    following = bool(holding & IN_SUIT[led])
    suit = led if following else trump
    if SUIT_OF[card] == suit:
        return Fault("must_beat" if following else "must_overtrump", unpack(allowed))
    return Fault("must_follow" if following else "must_trump", unpack(holding & IN_SUIT[suit]))


def legal_cards(
    rules: Rules, trump: Suit, trick: Iterable[Card], hand: Iterable[Card]
) -> tuple[Card, ...]:
    """Return each kind of card that may be played, once."""
    return tuple(dict.fromkeys(unpack(playable(rules, trump, tuple(trick), pack(hand)))))


def card_to_beat(trick: Sequence[Card], suit: Suit) -> Card:
    """Return the highest card of this suit on the trick."""
    return unpack(pack(trick) & IN_SUIT[suit])[0]


def explain(found: Fault, trick: Sequence[Card]) -> str:
    """Put the fault in a sentence, for the player who holds the cards."""
    suit = SUIT_OF[found.owed[0]]
    owed = " ".join(dict.fromkeys(found.owed))
    if found.reason == "must_follow":
        return f"You must follow {SUIT_NAMES[suit]}s: you hold {owed}."
    if found.reason == "must_trump":
        return f"With no {SUIT_NAMES[SUIT_OF[trick[0]]]}s you must trump: you hold {owed}."
    verb = "beat" if found.reason == "must_beat" else "overtrump"
    return f"You must {verb} {card_to_beat(trick, suit)}: you hold {owed}."
