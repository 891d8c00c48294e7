"""Writing CSV that Excel opens rightly, in which text is never a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

Cell = str | int | float | None

# Text that already starts with apostrophes gets one more, because reading takes one off.
_LIKE_A_FORMULA = re.compile(r"[\t\r]|'*[-=+@]")


def to_csv(header: Iterable[str], rows: Iterable[Iterable[Cell]]) -> bytes:
    """Write CSV for Excel. Pass numbers as numbers, since the text "-5" is kept as text."""
    text = StringIO()
    writer = csv.writer(text, lineterminator="\r\n")
    writer.writerow(map(_as_text, header))
    writer.writerows(map(_as_text, row) for row in rows)
    # Without the byte-order mark, Excel takes the file for Windows-1252.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell
