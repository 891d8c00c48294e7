"""Rows of text, whichever kind of file they came from, and what can be wrong with one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from meldhall_engine.refusals import Malformed

MOST_BYTES = 10 * 1024 * 1024
MOST_ROWS = 100_000
MOST_COLUMNS = 256

_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060\xad]")
# Not `\s`, which would also hide some control characters.
_SPACES = re.compile(r"[ \t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]+")
# Two ways in which exporters keep a spreadsheet from calculating a cell.
_KEPT_AS_TEXT = re.compile(r"""'('*[-=+@].*)|="([^"]*)\"""", re.DOTALL)


class Row(Struct, frozen=True, gc=False):
    number: int
    """As the spreadsheet shows it."""
    cells: tuple[str, ...]
    """From column A to the last that is filled."""
    width: int = MOST_COLUMNS
    """How many cells a line of CSV has, counting the empty ones at its end."""
    marked: str = ""
    """In a workbook, a row may be "hidden" or "struck through"."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_only_numbered(self) -> bool:
        """Whether this is a line of a form that nobody filled in."""
        return bool(re.fullmatch(r"\d{1,4}[.)]?", " ".join(self.filled)))


class Sheet(Struct, frozen=True):
    """One sheet's rows. A CSV file is one sheet, with no name."""

    name: str
    rows: list[Row]
    """Only those that hold anything."""
    hidden: bool = False
    decimal_comma: bool = False
    """Semicolons are the separator where the comma is the decimal mark, so 1.520 is whole."""
    fault: Malformed | None = None
    """Why it cannot be read, which matters only if it is the one that is wanted."""


class RowError(Struct, frozen=True):
    row: int
    detail: str


def filled_rows(records: Iterable[tuple[int, Sequence[str]]], *, typed: bool) -> list[Row]:
    """Return the rows that hold anything. Only `typed` records have a meaningful width."""
    rows = []
    for number, record in records:
        cells = [clean_cell(cell) if cell else "" for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        if number > MOST_ROWS:
            raise too_big(f"goes on to row {number:,}, and the limit is {MOST_ROWS:,}")
        if len(cells) > MOST_COLUMNS:
            raise too_big(f"has more than {MOST_COLUMNS} columns in row {number}")
        rows.append(Row(number, tuple(cells), len(record) if typed else MOST_COLUMNS))
    return rows


def clean_cell(cell: str) -> str:
    """Trim a cell, and remove its invisible characters and any guard against formulas."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = _SPACES.sub(" ", cell).strip(" \r\n")
    if kept := _KEPT_AS_TEXT.fullmatch(cell):
        return kept[1] or kept[2].strip(" \r\n")
    return cell


def quote(cell: str) -> str:
    """A cell, short enough to show in a message."""
    return repr(cell if len(cell) <= 40 else cell[:40] + "...")


def too_big(reason: str) -> Malformed:
    mend = "Copy just the rows and columns that matter to a new sheet, and save that as CSV."
    return Malformed("too_big", f"This file {reason}. {mend}")


def unreadable(what: str) -> Malformed:
    mend = "Save it from the spreadsheet as .xlsx or CSV, with no password."
    return Malformed("not_a_spreadsheet", f"This is {what}. {mend}")
