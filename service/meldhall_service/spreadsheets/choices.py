"""What the sender of a file says about how to read it, and what of that is kept for the next."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from meldhall_engine.refusals import Invalid
from meldhall_service.spreadsheets.headers import heading_key
from meldhall_service.spreadsheets.rows import MOST_ROWS, Row, quote

DateOrder = Literal["day_first", "month_first", "year_first"]

_RANGE = re.compile(r"([0-9]{1,6})(?:-([0-9]{1,6}))?")


class Choices(Struct, frozen=True, kw_only=True):
    """The sender's choices about how to read a file.

    Each field is a query parameter of the API, and an option of the commands.
    """

    sheet: str | None = None
    header: int | None = None
    column: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    same: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    dates: DateOrder | None = None
    date: str | None = None
    forget: bool = False


class SavedChoices(Struct):
    """The choices for files with one set of headings. Columns go by their place, from 0."""

    roles: dict[int, str] = {}
    filtered: list[int] = []
    """The columns in which a value that has not been seen before is a question."""
    dates: DateOrder | None = None
    values: dict[int, dict[str, bool]] = {}
    """Whether rows with each value are read."""
    players: dict[str, str] = {}
    """Ids, by the `name_key` of another spelling."""


def headings_key(header: Row) -> str:
    return sha256("\n".join(map(heading_key, header.cells)).encode()).hexdigest()


def split_choice(choice: str, text: str, form: str, *, last: bool = False) -> tuple[str, str]:
    """Split a choice such as COLUMN=ROLE at its equals sign."""
    left, equals, right = text.rpartition("=") if last else text.partition("=")
    if not equals or not left.strip():
        raise bad_choice(f"Write `{choice}` as {form}, not {quote(text)}.")
    return left.strip(), right.strip()


def parse_row_ranges(texts: Iterable[str]) -> set[int]:
    """Read row numbers from such as "5, 8-10". A text that picks rows by a value names none."""
    spans = []
    for text in (text for text in texts if "=" not in text):
        for part in re.sub(r" ?[-\u2013] ?", "-", text).replace(",", " ").split():
            found = _RANGE.fullmatch(part)
            if not found or int(found[2] or found[1]) < int(found[1]):
                raise bad_choice(f"{quote(part)} is not a row. Write rows as 5, or 5,8-10.")
            spans.append((int(found[1]), min(int(found[2] or found[1]), MOST_ROWS)))
    numbers: set[int] = set()
    reached = 0
    for first, last in sorted(spans):
        numbers.update(range(max(first, reached), last + 1))
        reached = max(reached, last)
    return numbers


def bad_choice(detail: str) -> Invalid:
    return Invalid("bad_choice", detail)
