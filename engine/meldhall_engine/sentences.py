"""Sentences made of text and fields, so that each way in can word the fields for its readers.

The engine knows ids and full points. A director reads names and tables, some tables write in
tens, and a page draws its cards. Only a field is ever reworded: text stays as it is.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True)
class Field:
    """A part of a sentence that may be reworded. Until then it reads as its `value`."""

    value: object

    def __str__(self) -> str:
        return str(self.value)


class Who(Field):
    """A player or an entrant, by id."""

    value: str


class MatchId(Field):
    """A tournament's match, by id."""

    value: str


class Points(Field):
    """A score, bid or meld, in full."""

    value: int


class Quoted(Field):
    """Somebody's own words, by the id under which they are stored."""

    value: str


class CardName(Field):
    """A card, such as `QS`."""

    value: str


class SideName(Field):
    """A side, such as `NS`."""

    value: str


@dataclass(frozen=True)
class OptionName(Field):
    """A house rule's name, and what it is set to where that matters: `min_bid=300`."""

    value: str
    setting: object = None

    def __str__(self) -> str:
        return self.value if self.setting is None else f"{self.value}={self.setting}"


Kind = TypeVar("Kind", bound=Field)


class Sentence:
    """Text and fields in the order that they are read. `str` gives it as the engine says it."""

    def __init__(self, *parts: "str | Field | Sentence") -> None:
        self.parts: tuple[str | Field, ...] = tuple(
            each
            for part in parts
            for each in (part.parts if isinstance(part, Sentence) else (part,))
            if each != ""
        )

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def __repr__(self) -> str:
        return f"Sentence{self.parts!r}"

    def fields(self, kind: type[Kind]) -> list[Kind]:
        """The fields of one kind that have not been worded yet."""
        return [part for part in self.parts if isinstance(part, kind)]

    def fill(self, kind: type[Kind], word: Callable[[Kind], str]) -> "Sentence":
        """Word each field of one kind. What `word` returns is text, and is never looked into."""
        return Sentence(*(word(part) if isinstance(part, kind) else part for part in self.parts))


# How one way in words a sentence. `str` leaves every field as the engine has it.
Wording = Callable[[Sentence], str]


def joined(separator: str, items: Iterable[str | Field | Sentence]) -> Sentence:
    """Join fields or sentences, as `str.join` does text."""
    return Sentence(*[part for item in items for part in (separator, item)][1:])
