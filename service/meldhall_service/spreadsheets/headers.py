"""Finding the header below any titles, and the rows that belong to it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.rows import Row, RowError, quote

MOST_TITLE_ROWS = 30

_REMARK = re.compile(r"\([^()]{2,}\)$")
_TOTAL = re.compile(r"(grand|sub)?(totals?|sum)(players|teams|entries|entrants|paid)?\d*")


def fold(heading: str) -> str:
    """Without case, spacing or punctuation. "Team #" is a number, so it must not become "team"."""
    return "".join(filter(str.isalnum, heading.casefold().replace("#", "no")))


class Spellings:
    """The headings that each column goes by. A header must have one of the `needed` columns."""

    def __init__(self, columns: Mapping[str, Iterable[str]], needed: Collection[str] = ()) -> None:
        self._columns = {fold(each): key for key, known in columns.items() for each in known}
        self.needed = frozenset(needed or columns)

    def column(self, heading: str) -> str | None:
        if not heading or len(heading) > 80:
            return None
        # The second try reads "Seed (optional)".
        return self._columns.get(fold(heading)) or self._columns.get(fold(_REMARK.sub("", heading)))


class Header(Struct, frozen=True):
    row: Row
    columns: dict[str, list[int]]
    """Every place where each known column was found."""

    def place(self, key: str) -> int | None:
        """Where a column is, if it is there. It may not be there twice."""
        if key not in self.columns:
            return None
        first, *others = self.columns[key]
        if others:
            both = f"{quote(self.row.cell(first))} and {quote(self.row.cell(others[0]))}"
            raise Malformed(
                "repeated_column",
                f"In row {self.row.number}, the columns {both} mean the same. "
                "Rename or delete the one that should not be read.",
            )
        return first


def find_header(rows: Sequence[Row], spellings: Spellings) -> Header | None:
    """The first of the top rows to know the most columns, since a title may be "Players"."""
    found = []
    for row in rows[: MOST_TITLE_ROWS + 1]:
        columns: dict[str, list[int]] = {}
        for place, cell in enumerate(row.cells):
            if key := spellings.column(cell):
                columns.setdefault(key, []).append(place)
        if not spellings.needed.isdisjoint(columns):
            found.append(Header(row, columns))
    return max(found, key=lambda each: (len(each.columns), len(each.row.filled) > 1), default=None)


def body(
    rows: Iterable[Row], header: Header, name_places: Collection[int]
) -> tuple[list[Row], list[RowError]]:
    """The rows under a header, less its repeats and a total, and the rows that do not fit it."""
    headings = [fold(cell) for cell in header.row.filled]
    titles = set()
    kept, errors, total = [], [], None
    for row in rows:
        if row.number < header.row.number:
            titles.add(row.cells)
        elif len(row.filled) == len(headings) and list(map(fold, row.filled)) == headings:
            total = None
            if row.number > header.row.number and _places(row) != _places(header.row):
                errors.append(RowError(row.number, "This header is out of line with the first."))
        elif row.cells in titles and len(row.filled) == 1:
            continue  # Each page of a report has the title again.
        elif _is_total(row, name_places):
            total = row.number
        elif total:
            detail = f"This is below the total in row {total}. Move it up, or delete it."
            errors.append(RowError(row.number, detail))
        elif len(row.cells) > header.row.width:
            detail = (
                "This row has more cells than the header. Put quotation marks around a name or "
                "number that has a comma in it, or give the last column a heading."
            )
            errors.append(RowError(row.number, detail))
        else:
            kept.append(row)
    return kept, errors


def _places(row: Row) -> list[bool]:
    return [bool(cell) for cell in row.cells]


def _is_total(row: Row, name_places: Collection[int]) -> bool:
    label = next(place for place, cell in enumerate(row.cells) if cell)
    # A team may call itself Total, but then it has players.
    named = any(row.cell(place)[:1].isalpha() for place in name_places if place != label)
    return not named and bool(_TOTAL.fullmatch(fold(row.cells[label])))
