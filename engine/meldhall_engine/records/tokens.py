"""Finding the cards and seats in a line of upper-case text, however they are spelled."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from meldhall_engine.cards import CARD_SPELLINGS, PLACE, SUIT_SPELLINGS, Card, Suit
from meldhall_engine.records.record import RecalledCards
from meldhall_engine.records.words import SEAT_WORDS, split, unreadable_error
from meldhall_engine.refusals import Malformed

# A card, or `?H` for some heart, `?T` for some trump and `??` for any card at all.
WrittenCard = str

CARD_WORDS: dict[str, WrittenCard] = {
    **CARD_SPELLINGS,
    **dict.fromkeys(("??", "?", "???", "XX", "X", "FORGOTTEN", "UNKNOWN", "SOMETHING"), "??"),
    **{
        spelling: f"?{suit}"
        for typed, suit in SUIT_SPELLINGS.items()
        for spelling in (f"?{typed}", f"{typed}?", f"X{typed}", f"{typed}X")
        if len(typed) == 1
    },
}
RANKS = {
    word: words[0]
    for words in (
        ("A", "ACE"),
        ("T", "10", "TEN"),
        ("K", "KING"),
        ("Q", "QUEEN"),
        ("J", "JACK"),
        ("9", "NINE"),
    )
    for word in words
}
_SOME_SUIT = {word: f"?{suit}" for word, suit in SUIT_SPELLINGS.items() if len(word) > 1}
_SOME_SUIT |= {"TRUMP": "?T", "TRUMPS": "?T"}
_HOW_MANY = {"A": 1, "ONE": 1, "SOME": 1, "ANOTHER": 1, "TWO": 2, "THREE": 3, "FOUR": 4}
_VAGUE = {"SMALL", "LOW", "LITTLE", "HIGH", "BIG"}
_FILLERS = {"OF", "THE", "AN", "AND", "THEN", "WITH", "BY", "HIS", "HER", ":"}
PLAYED = {
    *("PLAYS", "PLAYED", "THROWS", "THREW", "DISCARDS", "DISCARDED", "FOLLOWS", "FOLLOWED"),
    *("TRUMPED", "OVERTRUMPED", "RUFFED", "SLUFFED"),
}
LED = {"LED", "LEAD", "LEADS", "LEADER"}

_WORD = re.compile(r'[:*]|[^\s,;:*.()\[\]|/=>→&+"-]+')
_SYMBOL_CARDS = re.compile(r"(?:10|[ATKQJ9?])[♠♤♥♡❤♦♢♣♧]|[♠♤♥♡❤♦♢♣♧](?:10|[ATKQJ9?])")
_MOST_RANKS = 12


class Token(NamedTuple):
    """One card, seat or word of a line. A `word` is whatever is neither a card nor a seat."""

    kind: Literal["card", "seat", "word"]
    value: str


def scan(text: str) -> list[Token]:
    """Split a line into tokens, leaving out the small words that join the others."""
    words, found, place = _WORD.findall(text), list[Token](), 0
    while place < len(words):
        word = words[place]
        before = words[place - 1] if place else ""
        cards, used = _cards_at(words[place : place + _MOST_RANKS + 2], before)
        if used:
            found += [Token("card", card) for card in cards]
        elif word in SEAT_WORDS:
            found.append(Token("seat", SEAT_WORDS[word]))
        elif word not in _FILLERS:
            found.append(Token("word", word))
        place += used or 1
    return found


def _cards_at(words: list[str], before: str) -> tuple[list[WrittenCard], int]:
    """Return the cards that these words start with, and how many words they take."""
    first, second, third = [*words, "", ""][:3]
    if first in ("?", "X") and second == "OF" and third in SUIT_SPELLINGS:
        return [f"?{SUIT_SPELLINGS[third]}"], 3
    if first in ("?", "X") and second in SUIT_SPELLINGS and second != "S" and third not in RANKS:
        return [f"?{SUIT_SPELLINGS[second]}"], 2
    if first in CARD_WORDS:
        return [CARD_WORDS[first]], 1
    noun, used = (third, 3) if second in _VAGUE else (second, 2)
    # "A heart" is any heart, and "A hearts" is the ace.
    if first in _HOW_MANY and noun in _SOME_SUIT and (first != "A" or noun[-1] != "S"):
        return [_SOME_SUIT[noun]] * _HOW_MANY[first], used
    if first == "SOME" and second in SUIT_SPELLINGS:
        return [f"?{SUIT_SPELLINGS[second]}"], 2
    if first == "A" and (second in RANKS or second in CARD_WORDS):
        is_article = before in PLAYED or before in LED or third == "OF"
        return [], int(is_article)
    if first in RANKS:
        if second in SUIT_SPELLINGS:
            return [RANKS[first] + SUIT_SPELLINGS[second]], 2
        return _ranks_of_a_suit(words)
    # In `S K HEARTS`, the S is South.
    is_south = first == "S" and (third == "OF" or (third in SUIT_SPELLINGS and third not in "SHDC"))
    if first in SUIT_SPELLINGS and second in RANKS and not is_south:
        return [RANKS[second] + SUIT_SPELLINGS[first]], 2
    if not first.isascii() and not _SYMBOL_CARDS.sub("", first):
        return [CARD_WORDS[part] for part in _SYMBOL_CARDS.findall(first)], 1
    return [], 0


def _ranks_of_a_suit(words: list[str]) -> tuple[list[WrittenCard], int]:
    """Read cards such as `JACK OF HEARTS` or `KING AND QUEEN OF HEARTS`."""
    for place, word in enumerate(words[:-1]):
        if word == "OF" and (suit := SUIT_SPELLINGS.get(words[place + 1])):
            return [RANKS[rank] + suit for rank in words[:place] if rank != "AND"], place + 2
        if word not in RANKS and word != "AND":
            break
    return [], 0


def values(tokens: list[Token], kind: str) -> list[str]:
    """Return the values of the tokens of one kind."""
    return [token.value for token in tokens if token.kind == kind]


def cards(text: str) -> tuple[WrittenCard, ...]:
    """Read a value that is nothing but cards."""
    try:
        return tuple(map(CARD_WORDS.__getitem__, split(text)))
    except KeyError:
        pass
    if some := _SOME_SUIT.get(text.strip(" .")):
        return (some,)
    tokens = scan(text)
    for token in tokens:
        if token.kind != "card":
            raise not_a_card(token.value)
    return tuple(values(tokens, "card"))


def not_a_card(word: str) -> Malformed:
    return unreadable_error(
        word,
        "a card. Write a rank (A T K Q J 9) and a suit (S H D C), as in QS; ?S for some spade;"
        " or ?? for a card that nobody remembers",
    )


_KNOWN: dict[str, Card] = {card: card for card in PLACE}


def known_cards(written: tuple[WrittenCard, ...]) -> RecalledCards:
    """Return these cards, with None for each that is not known in full."""
    return tuple(map(_KNOWN.get, written))


def suits_of_forgotten_cards(
    written: tuple[WrittenCard, ...], trump: Suit | None
) -> Iterator[Suit | None]:
    """Yield each card's suit if that is all that is known of it, and otherwise None."""
    for card in written:
        yield trump if card == "?T" else SUIT_SPELLINGS.get(card[1]) if card[0] == "?" else None
