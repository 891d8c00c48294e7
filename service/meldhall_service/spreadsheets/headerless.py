"""Reading a sheet with no heading that we know. Its first row may be headings, or data."""

from collections.abc import Callable, Sequence
from itertools import dropwhile

from meldhall_service.spreadsheets.headers import MOST_TITLE_ROWS, words_of
from meldhall_service.spreadsheets.labels import is_footnote, is_heading, is_title
from meldhall_service.spreadsheets.names import could_be_a_name, has_letter
from meldhall_service.spreadsheets.rows import Row

SAMPLE_ROWS = 200


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Whether at least half of the filled cells pass a test."""
    filled = [cell for cell in cells if cell]
    return bool(filled) and 2 * sum(bool(test(cell)) for cell in filled) >= len(filled)


def is_title_row(row: Row) -> bool:
    first, *rest = row.filled
    # A comma in "January 12, 2024" makes two cells of it.
    is_one_line = not rest or (len(rest) == 1 and rest[0].isdigit() and len(rest[0]) == 4)
    return is_one_line and (is_title(first) or is_footnote(first))


def first_row_below_titles(rows: list[Row]) -> Row | None:
    """The table's first row, below any titles, which are narrower."""
    top = list(dropwhile(is_title_row, rows[:MOST_TITLE_ROWS]))
    widest = max((len(row.filled) for row in top), default=0)
    return next((row for row in top if 2 * len(row.filled) > widest), None)


def is_header(first: Row, below: list[Row]) -> bool | None:
    """Whether the first row is headings, or None if that has to be asked."""
    numbers = [cell for cell in first.filled if not has_letter(cell) and cell != "#"]
    if not below or numbers not in ([], [str(n) for n in range(1, max(len(numbers), 2) + 1)]):
        return False
    for place, top in enumerate(first.cells):
        rest = [cell for row in below if (cell := row.cell(place))]
        if could_be_a_name(top) and rest and not any(map(could_be_a_name, rest)):
            return True
    headings = [cell for cell in first.filled if is_heading(cell)]
    if numbers or headings[1:] or any("name" in words_of(cell) for cell in headings):
        return True
    # One word above a column of full names is more likely "Skipper" than somebody.
    names = [cell for row in below for cell in row.filled if could_be_a_name(cell)]
    short = all(map(str.isalpha, first.filled))
    stands_out = short and len(names) > 1 and all(" " in name for name in names)
    labels = first.filled[1:] and all(map(is_title, first.filled))  # "Playing, Waiting list"
    return None if headings or labels or stands_out or first.filled[-1].endswith("?") else False
