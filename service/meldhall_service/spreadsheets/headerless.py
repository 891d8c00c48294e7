"""A roster with no header, which is read only when there is one way to read it."""

import re
from collections.abc import Callable
from itertools import dropwhile, pairwise

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.name_columns import NameColumns
from meldhall_service.spreadsheets.names import has_letter, is_joined
from meldhall_service.spreadsheets.rows import Row, quote

_TITLE = re.compile(r"\b(pinochle|tournament|roster|sign.?up|league|entries)\b", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"y|n|x|yes|no|true|false|(un|not )?paid|cash|owes|.*@.*", re.IGNORECASE)
_SAMPLE_ROWS = 200


def below_titles(rows: list[Row]) -> list[Row]:
    rows = list(dropwhile(lambda row: len(row.filled) == 1 and _TITLE.search(row.filled[0]), rows))
    gaps = [at for at, (row, after) in enumerate(pairwise(rows)) if after.number > row.number + 1]
    if gaps[:1] == [0] and 1 not in gaps and len(rows) > 2 and len(rows[0].filled) == 1:
        raise _unclear(f"{quote(rows[0].filled[0])} in row {rows[0].number} may be a title")
    return rows


def guess_columns(rows: list[Row], size: int) -> NameColumns:
    rows = rows[:_SAMPLE_ROWS]
    width = max((len(row.cells) for row in rows), default=0)
    columns = [[row.cell(place) for row in rows] for place in range(width)]
    places = [place for place, cells in enumerate(columns) if _mostly(_could_be_a_name, cells)]
    for top, *rest in columns:
        if _could_be_a_name(top) and any(rest) and not any(map(_could_be_a_name, rest)):
            raise _unclear(f"row {rows[0].number} has no heading that is known for names")
    joined = any(_mostly(is_joined, columns[place]) for place in places)
    if len(places) > (1 if joined else size):
        raise _unclear(f"{len(places)} columns could hold the names")
    return NameColumns([[place] for place in places])


def _could_be_a_name(cell: str) -> bool:
    return has_letter(cell) and not _NOT_A_NAME.fullmatch(cell[:300])


def _mostly(test: Callable[[str], bool], cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and 2 * sum(map(test, filled)) >= len(filled)


def _unclear(reason: str) -> Malformed:
    return Malformed(
        "no_header",
        f"This roster needs a header, because {reason}. Head the names with Name, "
        "or First name and Last name, or Player 1 and Player 2.",
    )
