"""Cards and suits, and reading them from text. A card is rank then suit: `AS`, `TD`, `9C`."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from meldhall_engine.refusals import Malformed

Suit = Literal["S", "H", "D", "C"]
Card = Literal[
    "AS", "TS", "KS", "QS", "JS", "9S",
    "AH", "TH", "KH", "QH", "JH", "9H",
    "AD", "TD", "KD", "QD", "JD", "9D",
    "AC", "TC", "KC", "QC", "JC", "9C",
]  # fmt: skip

RANKS = "ATKQJ9"
SUITS: tuple[Suit, ...] = get_args(Suit)
CARDS: tuple[Card, ...] = get_args(Card)
SUIT_NAMES: dict[Suit, str] = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
SUIT_OF: dict[Card, Suit] = {card: SUITS[place // 6] for place, card in enumerate(CARDS)}
PLACE: dict[Card, int] = {card: place for place, card in enumerate(CARDS)}

_BY_LETTERS: dict[str, Card] = {card: card for card in CARDS}
SUIT_SPELLINGS: dict[str, Suit] = {
    spelling: suit
    for suit, symbols in zip(SUITS, ("♠♤", "♥♡❤", "♦♢", "♣♧"), strict=True)
    for spelling in (suit, *symbols, SUIT_NAMES[suit].upper(), f"{SUIT_NAMES[suit]}s".upper())
}
_RANK_SPELLINGS = {rank: rank for rank in RANKS} | {"10": "T"}
CARD_SPELLINGS: dict[str, Card] = {
    spelling: _BY_LETTERS[rank + suit]
    for rank_text, rank in _RANK_SPELLINGS.items()
    for suit_text, suit in SUIT_SPELLINGS.items()
    for spelling in (rank_text + suit_text, suit_text + rank_text)
}
# Phones follow a suit symbol with a selector that makes it an emoji.
_WITHOUT_EMOJI_SELECTORS = {0xFE0E: None, 0xFE0F: None}


def card_of(rank: str, suit: Suit) -> Card:
    return _BY_LETTERS[rank + suit]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort cards: spades, hearts, diamonds, clubs, and each suit from high to low."""
    return tuple(sorted(cards, key=PLACE.__getitem__))


def parse_suit(text: str) -> Suit:
    suit = SUIT_SPELLINGS.get(text.strip().upper().translate(_WITHOUT_EMOJI_SELECTORS))
    if suit is None:
        raise Malformed("unknown_suit", f"{text!r} is not a suit. Write S, H, D or C.")
    return suit


def parse_card(text: str) -> Card:
    """Read a card as people type it: `TS`, `10s`, `S10`, `10♠`."""
    card = CARD_SPELLINGS.get(text.upper().translate(_WITHOUT_EMOJI_SELECTORS))
    if card is None:
        raise Malformed(
            "unknown_card",
            f"{text!r} is not a card. Write a rank (A T K Q J 9) and a suit (S H D C), as in QS.",
        )
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(word) for word in re.findall(r"[^\s,;]+", text))


def check_deck_has(cards: Iterable[Card], deck: tuple[Card, ...]) -> None:
    """Refuse cards of which there are more copies than the deck has."""
    for card, count in Counter(cards).items():
        if count > (copies := deck.count(card)):
            raise Malformed(
                "impossible_cards", f"There are {count} of {card}, and the deck has {copies}."
            )
