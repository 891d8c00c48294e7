"""Names that are not spelled alike, and may still be one person's."""

import re
import unicodedata
from collections import defaultdict
from enum import IntEnum
from functools import lru_cache
from itertools import takewhile

from meldhall_service.accounts.name_matching import KnownPlayers, name_key
from meldhall_service.imports.nicknames import formal_names

_MOST_COMPARED = 300  # For each word of a name, so that the work grows only with the file.
_SUFFIXES = frozenset(("jr", "sr", "ii", "iii", "iv"))
_COURTESIES = frozenset(("mr", "mrs", "ms", "miss", "dr", "rev", "fr"))
_NOTE = re.compile(
    r"\([^()]*\)?|\[[^\[\]]*\]|\"[^\"]*\"|\u201c[^\u201d]*\u201d|\S+@\S+|\$\d+"
    r"|( -+|-+ |[\u2013\u2014]|: ).*|\d{3}[-. \d]{4,}"
    r"|,? (paid|pd|unpaid|owes|cancell?ed|maybe|late|sub|new)$"
    r"| (x ?\d|(?-i:OUT|IN|NO|YES))$",
    re.IGNORECASE,
)
_THEN_SMALL_WORDS = re.compile(r"([A-Z]\S* [A-Z][^\s,]+),?(?: [a-z']+)+")


class Likeness(IntEnum):
    """How much two names resemble each other."""

    NONE = 0
    SLIGHT = 1
    """Dan and Don Smith, or Ann and Ann Baker: a slip or a short form, or two people."""
    CLOSE = 2
    """Bill and William Vance, or Baker Ann and Ann Baker."""


def without_notes(name: str) -> str:
    """Strip what is written beside a name, as in "Ann Baker (paid)" or "Ann Baker - cancelled"."""
    text = _NOTE.sub(" ", name)
    marks = (each for each in text if each in "*~?!\u2020\ufe0f" or _is_emoji(each))
    text = text.translate(dict.fromkeys(map(ord, marks), " "))
    text = " ".join(text.split()).strip("_ ") or name
    return found[1] if (found := _THEN_SMALL_WORDS.fullmatch(text)) else text


def _is_emoji(character: str) -> bool:
    return not character.isascii() and unicodedata.category(character) == "So"


class SimilarNameIndex:
    """An index of names, for finding those that resemble another."""

    def __init__(self) -> None:
        self._filed: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)

    def add(self, id_: str, name: str) -> None:
        words = _words(name)
        for key in _keys(words):
            self._filed[key].append((id_, words))

    def find(self, name: str) -> dict[str, Likeness]:
        """The ids of those with a similar name, the likest first."""
        words = _words(name)
        found: dict[str, Likeness] = {}
        for key in _keys(words):
            for id_, other in self._filed.get(key, [])[-_MOST_COMPARED:]:
                if likeness := _compare(words, other):
                    found[id_] = max(likeness, found.get(id_, likeness))
        return dict(sorted(found.items(), key=lambda each: -each[1]))


def people_like(name: str, known: KnownPlayers) -> dict[str, Likeness]:
    """Map the id of each known player whom one name may mean to the likeness, the likest first."""
    similar, keys = SimilarNameIndex(), _keys_of(name)
    for id_, other in known.every_name():
        if not keys.isdisjoint(_keys_of(other)):
            similar.add(id_, other)
    return similar.find(name)


# Every name is looked at again for each person who is added.
@lru_cache(maxsize=20_000)
def _keys_of(name: str) -> frozenset[str]:
    return frozenset(_keys(_words(name)))


def _words(name: str) -> list[str]:
    words = name_key(without_notes(name)).split()
    if words[1:] and words[0] in _COURTESIES:
        del words[0]
    # "Bob Carter, Jr." has been turned round, as if it were "Last, First".
    return sorted(words, key=_SUFFIXES.__contains__)


def _keys(words: list[str]) -> list[str]:
    letters = "".join(sorted("".join(words)))
    if not letters.isalpha():  # Guest 1 is not a slip for Guest 2.
        return ["=" + " ".join(words)]
    plain = [word for word in words if word not in _SUFFIXES] or words
    alone = [f"{plain[0][:3]}-"] if len(plain) == 1 else []
    return sorted({plain[0], plain[-1], f"={letters}", *formal_names(plain[0]), *alone})


def _compare(one: list[str], other: list[str]) -> Likeness:
    if "".join(one) == "".join(other) or sorted(one) == sorted(other):
        return Likeness.CLOSE
    if one[-1] in _SUFFIXES and other[-1] in _SUFFIXES:
        if one[-1] != other[-1]:
            return Likeness.NONE
        one, other = one[:-1] or one, other[:-1] or other
    short, long = sorted((one, other), key=len)
    if len(short) < len(long):  # A middle name, a surname or a Jr has been left out.
        rest = set(short[1:]) <= set(long[1:]) or short[1:] == [long[-1][0]]
        same = (rest and _go_together(short[0], long[0])) or short == long[-1:]
        return Likeness.SLIGHT if same else Likeness.NONE
    if one[1:] == other[1:]:
        if not formal_names(one[0]).isdisjoint(formal_names(other[0])):
            return Likeness.CLOSE if one[1:] else Likeness.SLIGHT
        if one[1:] and _begins(one[0], other[0]):
            return Likeness.SLIGHT
        return Likeness(_is_a_slip(one[0], other[0], shortest=3 if one[1:] else 5))
    if one[1:-1] == other[1:-1] and _go_together(one[0], other[0]):
        initial = min(len(one[-1]), len(other[-1])) == 1 and one[-1][0] == other[-1][0]
        return Likeness(initial or _is_a_slip(one[-1], other[-1], shortest=4))
    return Likeness.NONE


def _go_together(first_name: str, other: str) -> bool:
    return first_name == other or not formal_names(first_name).isdisjoint(formal_names(other))


def _begins(one: str, other: str) -> bool:
    """Whether one name is the other's initial, or a short form such as Doug."""
    short, long = sorted((one, other), key=len)
    return len(short) != 2 and long.startswith(short)


def _is_a_slip(one: str, other: str, *, shortest: int) -> bool:
    """Whether two words differ by one letter after the first, or by two that are swapped."""
    same = sum(takewhile(bool, map(str.__eq__, one, other)))
    if not same or max(len(one), len(other)) < shortest:
        return False
    one, other = one[same:], other[same:]
    swapped = one[:2][::-1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])
