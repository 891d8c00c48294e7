"""Reading the seats, suits and figures in a hand record, however typed. Text is in upper case."""

import re
import unicodedata

from meldhall_engine.cards import SUIT_SPELLINGS, Suit
from meldhall_engine.core.seats import SEAT_NAMES, Seat, Side
from meldhall_engine.hand.auction import Contract
from meldhall_engine.records.record import WrittenCall
from meldhall_engine.refusals import Malformed
from meldhall_engine.text.whole_numbers import whole_number

SEAT_WORDS: dict[str, Seat] = {
    word: seat for seat, name in SEAT_NAMES.items() for word in (seat, name.upper())
}

_CALL_WORDS: dict[str, WrittenCall] = {"PASS": "pass", "P": "pass", "BUNCH": "bunch"}
_SIDES: dict[str, Side] = {"NS": "NS", "SN": "NS", "EW": "EW", "WE": "EW"}
_NUMBER = r"[0-9]{1,2},[0-9]{3}(?![0-9])|[0-9]{1,6}(?![0-9])"
_AMOUNT = re.compile(_NUMBER)
_FIGURE = re.compile(rf"[ ,;]*+([A-Z](?:[ /&+-]*+[A-Z])*+) *+[:=,;]? *+([+-]?(?:{_NUMBER}))")
_CONTRACT_WORD = re.compile(rf"[A-Z]+|{_NUMBER}|[^ ,;:.()-]")
_AROUND_A_CONTRACT = {"BY", "AT", "IN", "FOR", "BID", "WITH", "TRUMP", "TRUMPS", "ARE", "AS"}
# Emoji selectors and zero-width characters vanish, and a phone's dashes become minus signs.
_PLAIN = {
    **dict.fromkeys((0xFE0E, 0xFE0F, 0x200B, 0x200D, 0x200E, 0x200F, 0x2060, 0xFEFF)),
    **dict.fromkeys((0x2010, 0x2011, 0x2012, 0x2013, 0x2212), "-"),
    0x2014: "--",
    0x2019: "'",
}


def normalise(line: str) -> str:
    """Normalise a line's Unicode, and strip the blanks and separators at its ends."""
    if not line.isascii():
        # In pieces, since normalising a long run of accents takes quadratic time.
        pieces = (line[start : start + 500] for start in range(0, len(line), 500))
        line = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_PLAIN)
    return line.strip(" \t,;\x1a")


def split(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def read_seat(text: str) -> Seat:
    if found := SEAT_WORDS.get(text.rstrip(".")):
        return found
    raise unreadable_error(text, "a seat. Write N, E, S or W")


def read_suit(text: str) -> Suit:
    if found := SUIT_SPELLINGS.get(text.rstrip(".")):
        return found
    raise unreadable_error(text, "a suit. Write S, H, D or C")


def read_yes_or_no(text: str) -> bool:
    if text.rstrip(".") not in ("YES", "NO", "Y", "N"):
        raise unreadable_error(text, "an answer. Write yes or no")
    return text[0] == "Y"


def read_amount(text: str) -> int:
    if not _AMOUNT.fullmatch(text := text.rstrip(".")) or (bid := whole_number(text)) is None:
        raise unreadable_error(text, "a bid. Write the bidder and the bid, as in E 280")
    return bid


def read_contract(text: str) -> tuple[Contract, Suit | None]:
    """Read a contract such as `E 280` or `280 in hearts by East`, and trump if it is named."""
    seats: list[Seat] = []
    amounts: list[int] = []
    suits: list[Suit] = []
    words = [word for word in _CONTRACT_WORD.findall(text) if word not in _AROUND_A_CONTRACT]
    for place, word in enumerate(words):
        # S is spades only after the bid, and if somebody else can be the bidder.
        spades = (
            word == "S"
            and amounts
            and (seats or not SEAT_WORDS.keys().isdisjoint(words[place + 1 : place + 2]))
        )
        if word in SEAT_WORDS and not spades:
            seats.append(SEAT_WORDS[word])
        elif word in SUIT_SPELLINGS:
            suits.append(SUIT_SPELLINGS[word])
        elif _AMOUNT.fullmatch(word):
            amounts.append(read_amount(word))
    if (len(seats), len(amounts), len(suits)) != (1, 1, len(words) - 2) or len(suits) > 1:
        raise unreadable_error(text, "a contract. Write the bidder and the bid, as in E 280")
    return Contract(seats[0], amounts[0]), suits[0] if suits else None


def read_trick_numbers(text: str) -> set[int] | None:
    """Read a list of trick numbers, or return None for `ALL`."""
    if text == "ALL":
        return None
    if not all(map(_AMOUNT.fullmatch, split(text))):
        raise unreadable_error(text, "a list of tricks. Write their numbers, or all")
    return set(map(int, split(text)))


def read_calls(text: str) -> tuple[WrittenCall, ...]:
    found: list[WrittenCall] = []
    for word in split(text.replace("BID OR BUNCH", "BUNCH").rstrip(".")):
        if word not in _CALL_WORDS and not _AMOUNT.fullmatch(word):
            raise unreadable_error(
                word, "a call. From the dealer's left, write each bid, pass or bunch"
            )
        found.append(_CALL_WORDS.get(word) or int(word))
    return tuple(found)


def read_figures(text: str) -> dict[Side | Seat, int]:
    """Read figures by side or seat, such as `NS 240, EW 60` or `North 150; South 90`."""
    found: dict[Side | Seat, int] = {}
    place, text = 0, text.rstrip(" ,;.")
    while place < len(text):
        match = _FIGURE.match(text, place)
        if match is None or (figure := whole_number(match[2])) is None:
            raise unreadable_error(text[place:].strip(" ,;"), "a side and its figure, as in NS 240")
        who = _side_or_seat(match[1])
        if not set(who).isdisjoint("".join(found)):
            raise Malformed(
                "bad_record", f"{who} has more than one figure. Give each player's once."
            )
        found[who] = figure
        place = match.end()
    return found


def _side_or_seat(text: str) -> Side | Seat:
    letters = text
    if len(text) > 1 and text not in _SIDES:
        letters = re.sub(r"(N)ORTH|(E)AST|(S)OUTH|(W)EST|AND|[^A-Z]", r"\1\2\3\4", text)
    who = SEAT_WORDS.get(letters) or _SIDES.get(letters)
    # On a We/They sheet, WE is not West and East.
    if who is None or text == "WE":
        raise unreadable_error(text, "a side or a seat. Write NS or EW, or N, E, S or W")
    return who


def unreadable_error(text: str, wanted: str) -> Malformed:
    """Build the error for text that is not what was wanted."""
    return Malformed("bad_record", f"{text[:40]!r} is not {wanted}.")
