"""What was understood of a file, and what has to be asked before it can be imported."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from meldhall_engine.refusals import Invalid
from meldhall_service.spreadsheets.rows import RowError

Topic = Literal["sheet", "header", "columns", "rows", "dates", "name"]


class SheetRead(Struct):
    name: str
    rows: int
    hidden: bool
    read: bool


class ColumnRead(Struct):
    """`role` is what the column was taken for, or null if it was not read."""

    letter: str
    heading: str
    role: str | None
    filter: bool
    examples: list[str]


class SkippedRow(Struct):
    row: int
    text: str
    reason: str


class Reading(Struct):
    """How the file was read. `header` is the row of headings, and `roles` all that a column can be.

    `notes` say what was filled in, and which earlier choices were used.
    """

    sheets: list[SheetRead]
    header: int | None
    columns: list[ColumnRead]
    roles: list[str]
    skipped: list[SkippedRow]
    notes: list[str]


class Answer(Struct):
    """To give this answer, send the file again with these `parameters` added to the query."""

    label: str
    parameters: dict[str, list[str]]


class Question(Struct):
    topic: Topic
    detail: str
    rows: list[int]
    answers: list[Answer]


class NotImported(Invalid):
    """An import is all or nothing. This names every row at fault, and every open question."""

    def __init__(self, errors: list[RowError], questions: list[Question], reading: Reading) -> None:
        self.errors, self.questions, self.reading = errors, questions, reading
        first = f"Row {errors[0].row}: {errors[0].detail}" if errors else questions[0].detail
        others = len(errors) + len(questions) - 1
        more = f" {others} more to settle." if others else ""
        code = "bad_rows" if errors else "open_questions"
        super().__init__(code, f"Nothing was imported. {first}{more}")


def answer(label: str, **parameters: str | list[str]) -> Answer:
    return Answer(label, {k: [v] if isinstance(v, str) else v for k, v in parameters.items() if v})


def format_row_ranges(numbers: Iterable[int]) -> str:
    """Write row numbers briefly, as "5,8-10"."""
    spans: list[list[int]] = []
    for number in sorted(numbers):
        if spans and spans[-1][1] + 1 >= number:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in spans)


def rows_in_words(numbers: list[int]) -> str:
    """Name rows for a sentence: "row 5", or "rows 5, 8-10"."""
    spans = format_row_ranges(numbers).split(",")
    more = " and others" if spans[6:] else ""
    return f"row{'s' if numbers[1:] else ''} {', '.join(spans[:6])}{more}"


def column_letter(place: int) -> str:
    """A column's letter, as a spreadsheet shows it."""
    first, second = divmod(place, 26)
    return (chr(64 + first) if first else "") + chr(65 + second)
