"""The header lines of a hand record, and what a mistyped one was meant to be."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from meldhall_engine.records import tokens, words
from meldhall_engine.records.record import RecalledCards
from meldhall_engine.refusals import Refusal
from meldhall_engine.text.notation import parse_rules


def _read_cards(text: str) -> RecalledCards:
    return tokens.known_cards(tokens.cards(text))


# Each header's field in the record, and the reader of its value.
HEADERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "RULES": ("rules", parse_rules),
    "DEALER": ("dealer", words.read_seat),
    "WIDOW": ("widow", _read_cards),
    "BIDS": ("bids", words.read_calls),
    "MISDEAL": ("misdeal", words.read_seat),
    "CONTRACT": ("contract", words.read_contract),
    "TRUMP": ("trump", words.read_suit),
    "TRUMPS": ("trump", words.read_suit),
    "PASS": ("passed", _read_cards),
    "RETURN": ("returned", _read_cards),
    "BURY": ("buried", _read_cards),
    "MELD": ("meld", words.read_figures),
    "GO SET": ("go_set", words.read_yes_or_no),
    "CALL": ("call", words.read_seat),
    "SCORE": ("score", words.read_figures),
    "UNNUMBERED": ("unnumbered", words.read_trick_numbers),
}
OTHER_NAMES = {
    **dict.fromkeys(("BID", "HIGH BID", "WINNING BID", "BIDDER", "DECLARER"), "CONTRACT"),
    "TRUMP SUIT": "TRUMP",
    "MELDS": "MELD",
}
FREE_TEXT = ("EVENT", "DATE", "PLAYERS")
BY_SEAT = {
    spelling: (field, seat)
    for field, headers in {
        "deal": ("DEAL",),
        "holds": ("HOLDS", "STILL HOLDS", "STILL HAS"),
        "shown": ("MELD", "MELDS", "MELDED", "SHOWED IN MELD"),
    }.items()
    for header in headers
    for word, seat in words.SEAT_WORDS.items()
    for spelling in (f"{header} {word}", f"{word} {header}", f"{word}'S {header}")
}
_KNOWN = [
    *HEADERS,
    *FREE_TEXT,
    "TRICKS",
    *(f"{header} {seat}" for header in ("DEAL", "HOLDS") for seat in "NESW"),
]


def suggest_header_with_colon(line: str, certain: bool) -> str | None:
    """Suggest the line that `RULE - HAYWARD` or `HAYWARD RULES` was meant to be.

    `certain` says that it is no title.
    """
    if meant := _seat_header_without_colon(line):
        return meant
    name, rest = [*re.split(r"[ ,;=.-]+", line, maxsplit=1), ""][:2]
    front, _, last = line.rpartition(" ")
    if last == "RULES" and _reads_as(last, front):
        name, rest = last, front
    for header in get_close_matches(name[:40], HEADERS, 1, 0.72):
        if (certain and header == name) or _reads_as(header, rest):
            return f"{header.capitalize()}: {rest[:40]}"
    return None


def _seat_header_without_colon(line: str) -> str | None:
    first, second, rest = [*re.split(r"[ ,;=.-]+", line, maxsplit=2), "", ""][:3]
    if (header := f"{first} {second}") in BY_SEAT and _reads_as("PASS", rest):
        field, seat = BY_SEAT[header]
        name = "Meld" if field == "shown" else field.title()
        return f"{name} {seat}: {' '.join(tokens.cards(rest)[:20])}"
    return None


def suggest_rules_line(head: str, value: str | None) -> str | None:
    """Suggest the `Rules` line that `HAYWARD` or `COUNTERS: OLD` was meant to be.

    Taken for a title, such a line would change the audit.
    """
    meant = head if value is None else f"{head}={value}"
    return f"Rules: {meant[:80].lower()}" if _reads_as("RULES", meant) else None


def suggest_header(head: str, value: str) -> str | None:
    """Suggest what an unknown header was meant to be, by its spelling or its value."""
    if _reads_as("RULES", value):
        return "Did you mean Rules:?"
    if close := get_close_matches(head[:40], _KNOWN, 1, 0.72):
        return f"Did you mean {close[0].title()}:?"
    if _reads_as("CONTRACT", value):
        return "Did you mean Contract:?"
    if _reads_as("SCORE", value):
        return "Did you mean Meld: or Score:?"
    if _reads_as("PASS", value) and len(_read_cards(value)) > 1:
        return (
            "Start a trick with its leader: N, E, S or W. For a player's name, add a line such as"
            f" North: {head[:40].title()}"
        )
    return None


def _reads_as(header: str, value: str) -> bool:
    """Whether this value could follow that header."""
    try:
        HEADERS[header][1](value)
    except Refusal:
        return False
    return bool(value)
