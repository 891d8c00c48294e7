"""The values in a hand record, however they were typed. Text comes here in upper case."""

import re
import unicodedata
from functools import lru_cache

from meldhall_engine.auction import Contract
from meldhall_engine.cards import CARD_SPELLINGS, SUIT_SPELLINGS, Card, Suit, card_of, parse_suit
from meldhall_engine.records.record import Recalled, WrittenCall
from meldhall_engine.refusals import Malformed
from meldhall_engine.seats import SEAT_NAMES, Seat, Side

SEAT_WORDS: dict[str, Seat] = {
    word: seat for seat, name in SEAT_NAMES.items() for word in (seat, name.upper())
}
CARD_WORDS: dict[str, Card | None] = {**CARD_SPELLINGS, "??": None}

_RANK_WORDS = {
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
_CALL_WORDS: dict[str, WrittenCall] = {"PASS": "pass", "P": "pass", "BUNCH": "bunch"}
_SIDES: dict[str, Side] = {"NS": "NS", "SN": "NS", "EW": "EW", "WE": "EW"}
_SYMBOL_CARDS = re.compile(r"(?:10|[ATKQJ9])[♠♤♥♡❤♦♢♣♧]|[♠♤♥♡❤♦♢♣♧](?:10|[ATKQJ9])")
_RANK, _SUIT = (f"(?:{'|'.join(spellings)})" for spellings in (_RANK_WORDS, SUIT_SPELLINGS))
_ANY_CARD = re.compile(
    rf"{_SYMBOL_CARDS.pattern}|\?\?|(?<!\w)(?:{_RANK} ?(?:OF )?{_SUIT}|{_SUIT} ?{_RANK})(?!\w)"
)
_NUMBER = r"[0-9]{1,2},[0-9]{3}(?![0-9])|[0-9]{1,6}(?![0-9])"
_FIGURE = re.compile(rf"[ ,;]*([A-Z](?:[A-Z /&+-]*[A-Z])?) *[:=,;]? *([+-]?(?:{_NUMBER}))")
# Emoji selectors and zero-width characters vanish, and a phone's dashes become minus signs.
_PLAIN = {
    **dict.fromkeys((0xFE0E, 0xFE0F, 0x200B, 0x200D, 0x200E, 0x200F, 0x2060, 0xFEFF)),
    **dict.fromkeys((0x2010, 0x2011, 0x2012, 0x2013, 0x2212), "-"),
    0x2014: "--",
}


def plain(line: str) -> str:
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).translate(_PLAIN)
    return line.replace("\t", " ").strip(" ,;\x1a")


def split(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def has_cards(text: str) -> bool:
    """Whether a line is mostly cards. A title may well have an `AS` or an `ACE OF SPADES` in it."""
    rest, found = _ANY_CARD.subn(" ", " ".join(split(text)))
    loose = re.findall(r"[A-Z]+", rest)
    others = [word for word in loose if word not in SEAT_WORDS and word != "TRICK"]
    if found == 1:
        return bool(loose) and not others
    return found >= max(2, len(others))


def cards(words: list[str]) -> Recalled:
    try:
        return tuple(map(CARD_WORDS.__getitem__, words))
    except KeyError:
        return _spelled_cards([word.rstrip(".") for word in words if word not in ("OF", "-")])


def _spelled_cards(words: list[str]) -> Recalled:
    """Cards in two words, such as `Q HEARTS` or `♥ Q`, or run together as in `Q♥A♥`."""
    found: list[Card | None] = []
    while words:
        word, *words = words
        following = words[0] if words else ""
        rank, suit = (word, following) if word in _RANK_WORDS else (following, word)
        if word in CARD_WORDS:
            found.append(CARD_WORDS[word])
        elif rank in _RANK_WORDS and suit in SUIT_SPELLINGS:
            found.append(card_of(_RANK_WORDS[rank], SUIT_SPELLINGS[suit]))
            words = words[1:]
        elif not _SYMBOL_CARDS.sub("", word):
            found += [CARD_WORDS[part] for part in _SYMBOL_CARDS.findall(word)]
        else:
            raise _unreadable(
                word,
                "a card. Write a rank (A T K Q J 9) and a suit (S H D C), as in QS,"
                " or ?? for a card that nobody remembers",
            )
    return tuple(found)


def seat(text: str) -> Seat:
    if found := SEAT_WORDS.get(text.rstrip(".")):
        return found
    raise _unreadable(text, "a seat. Write N, E, S or W")


def suit(text: str) -> Suit:
    return parse_suit(text.rstrip("."))


def yes_or_no(text: str) -> bool:
    if text.rstrip(".") not in ("YES", "NO", "Y", "N"):
        raise _unreadable(text, "an answer. Write yes or no")
    return text[0] == "Y"


@lru_cache(maxsize=256)
def contract(text: str) -> Contract:
    typed = re.findall(rf"[A-Z]+|{_NUMBER}|[^ ,;:.-]", text)
    words = [word.replace(",", "") for word in typed if word not in ("BY", "AT")]
    seats = [SEAT_WORDS[word] for word in words if word in SEAT_WORDS]
    amounts = [int(word) for word in words if re.fullmatch(_NUMBER, word)]
    if (len(words), len(seats), len(amounts)) != (2, 1, 1):
        raise _unreadable(text, "a contract. Write the bidder and the bid, as in E 280")
    return Contract(seats[0], amounts[0])


@lru_cache(maxsize=256)
def calls(text: str) -> tuple[WrittenCall, ...]:
    found: list[WrittenCall] = []
    for word in split(text.replace("BID OR BUNCH", "BUNCH").rstrip(".")):
        if word not in _CALL_WORDS and not re.fullmatch(_NUMBER, word):
            raise _unreadable(word, "a call. From the dealer's left, write each bid, pass or bunch")
        found.append(_CALL_WORDS.get(word) or int(word))
    return tuple(found)


def figures(text: str) -> dict[Side | Seat, int]:
    """Such as `NS 240, EW 60` or `North 150; South 90`."""
    found: dict[Side | Seat, int] = {}
    place = 0
    while text[place:].strip(" ,;."):
        match = _FIGURE.match(text, place)
        if match is None:
            raise _unreadable(text[place:].strip(" ,;"), "a side and its figure, as in NS 240")
        who = _side_or_seat(match[1])
        if not set(who).isdisjoint("".join(found)):
            raise Malformed(
                "bad_record", f"{who} has more than one figure. Give each player's once."
            )
        found[who] = int(match[2].replace(",", ""))
        place = match.end()
    return found


@lru_cache(maxsize=64)
def _side_or_seat(text: str) -> Side | Seat:
    letters = re.sub(r"(N)ORTH|(E)AST|(S)OUTH|(W)EST|AND|[^A-Z]", r"\1\2\3\4", text)
    who = SEAT_WORDS.get(letters) or _SIDES.get(letters)
    # On a We/They sheet, WE is not West and East.
    if who is None or text == "WE":
        raise _unreadable(text, "a side or a seat. Write NS or EW, or N, E, S or W")
    return who


def _unreadable(text: str, wanted: str) -> Malformed:
    return Malformed("bad_record", f"{text[:40]!r} is not {wanted}.")
