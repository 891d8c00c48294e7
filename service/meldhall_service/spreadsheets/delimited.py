"""Reading CSV with any separator, and text that was pasted or typed."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from meldhall_engine.refusals import Malformed
from meldhall_engine.text.lines import decode_lines
from meldhall_service.spreadsheets.headers import KnownHeadings, find_header
from meldhall_service.spreadsheets.rows import (
    Row,
    Sheet,
    clean_cell,
    filled_rows,
    too_big,
    unreadable,
)

# The comma is last, so that it loses a tie: names and numbers have commas of their own.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^"\w])"?[,;\t ]*', re.IGNORECASE)
_AFTER_A_COMMA_IN_PROSE = re.compile(r"\s+[^\W\d][^@]*")
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 2000
_MOST_LINES = 1_048_576  # A spreadsheet may save every row of its grid, though they are empty.
_END = "\0"  # No line of the file has this, so it can only be swallowed by an open quotation.


def read_delimited(data: bytes, spellings: KnownHeadings | None) -> Sheet:
    lines = _lines(data)
    start = list(islice(lines, _SAMPLE_LINES))
    if start and (declared := _DECLARED.fullmatch(start[0])):
        separator = declared[1]
        del start[0]  # Excel does not show this line, so it has no number.
    else:
        sample = [line[:_SAMPLE_WIDTH] + "\n" for line in start]
        separator = _separator(sample, spellings)
    rows = filled_rows(_records(chain(start, lines), separator), typed=True)
    return Sheet("", rows, decimal_comma=separator == ";")


def _lines(data: bytes) -> Iterator[str]:
    for count, line in enumerate(decode_lines([data])):
        if count > _MOST_LINES:
            raise too_big("has more than a million lines")
        if _END in line:
            raise unreadable("a damaged file, or not a spreadsheet")
        # DOS ended its files with a mark, and text copied from a chat is fenced.
        yield "" if line.startswith("```") else line.removesuffix("\x1a")


def _records(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    ended = chain((line + "\n" for line in lines), [_END])
    number = 0
    try:
        for record in csv.reader(ended, delimiter=separator, skipinitialspace=True):
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                break
            number += 1
            yield number, record
    except csv.Error:
        pass  # A cell has outgrown the csv module's limit, for the same reason.
    raise Malformed(
        "open_quote",
        f'Row {number + 1} has a cell that never ends. Close its quotation mark ("), or remove it.',
    )


def _separator(sample: list[str], spellings: KnownHeadings | None) -> str:
    readings = {each: _try(sample, each) for each in _SEPARATORS}
    if spellings:
        known = {each: _known_columns(readings[each], spellings) for each in _SEPARATORS}
        best = max(known, key=known.__getitem__)
        if known[best]:
            return best
    split = {each: sum(_is_split(row, each) for row in readings[each]) for each in _SEPARATORS}
    return max(split, key=split.__getitem__)


def _try(sample: list[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(sample, delimiter=separator))
    except csv.Error:
        return []


def _known_columns(records: list[list[str]], spellings: KnownHeadings) -> int:
    rows = [Row(0, tuple(map(clean_cell, record))) for record in records if any(record)]
    header = find_header(rows, spellings)
    # A heading that stands alone shows no separator.
    return len(set(header.roles.values())) if header and len(header.row.cells) > 1 else 0


def _is_split(record: list[str], separator: str) -> bool:
    if separator == ",":  # "Smith, Ann" on a line of its own is one cell.
        return not all(map(_AFTER_A_COMMA_IN_PROSE.fullmatch, record[1:]))
    return len(record) > 1
