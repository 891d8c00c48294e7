"""Which of the rows below a header are read. Each of the others is reported, or asked about."""

from collections import defaultdict
from collections.abc import Collection
from itertools import filterfalse, pairwise

from msgspec import Struct

from meldhall_service.spreadsheets.choices import parse_row_ranges
from meldhall_service.spreadsheets.filters import Filters, RowObjection
from meldhall_service.spreadsheets.headerless import is_title_row
from meldhall_service.spreadsheets.headers import heading_key
from meldhall_service.spreadsheets.labels import is_footnote, is_prose, is_title, is_total
from meldhall_service.spreadsheets.names import joins_names
from meldhall_service.spreadsheets.reading import answer, format_row_ranges, rows_in_words
from meldhall_service.spreadsheets.rows import Row, quote
from meldhall_service.spreadsheets.table import Table

_UNTIL_ANSWERED = "Left out until the question is answered."
_TOO_WIDE = (
    "This row has more cells than the header. Put quotation marks around a name or "
    "number that has a comma in it, or give the last column a heading."
)


class _Doubt(Struct):
    """Rows that may not belong. The first may be only a `label` for the others."""

    cause: str
    rows: list[int] = []
    label: int | None = None
    by_value: str | None = None
    """As COLUMN=VALUE, with which the answer can be kept for the next file."""


def select_rows(
    table: Table, name_places: Collection[int], *, of_people: bool = False
) -> list[Row]:
    """Return the rows to read. `of_people` is for a list in which any words could be an entry."""
    return _Selection(table, name_places, of_people).rows


class _Selection:
    def __init__(self, table: Table, name_places: Collection[int], of_people: bool) -> None:
        self._table, self._name_places, self._of_people = table, name_places, of_people
        choices = table.choices
        self._skip = parse_row_ranges(choices.skip)
        self._keep = parse_row_ranges(choices.keep) - self._skip
        self._filters = Filters(table, of_people=of_people)
        self._headings = [heading_key(cell) for cell in table.header.filled]
        self._titles = {row.cells for row in table.sheet.rows if row.number < table.header.number}
        self._width = max([table.header.width, *(place + 1 for place in table.named)])
        self._doubts: dict[object, _Doubt] = defaultdict(lambda: _Doubt(""))
        self._section: _Doubt | None = None
        self._begun = False
        self._declined: dict[tuple[str, ...], int] = {}
        self._narrowest = table.width
        self.rows: list[Row] = []
        rows = pairwise([table.header, *table.below])
        after_gaps = {row.number for above, row in rows if row.number > above.number + 1}
        for row in table.below:
            self._sort(row, after_gap=row.number in after_gaps)
        if self._declined:
            self.rows = list(filterfalse(self._is_taken_back, self.rows))
        gaps = [row.number for row in self.rows[1:] if row.number in after_gaps]
        if of_people and gaps:
            table.notes.append(f"The list is read on past a gap, in {rows_in_words(gaps)}.")
        for doubt in self._doubts.values():
            if doubt.rows:
                self._ask(doubt)

    def _sort(self, row: Row, *, after_gap: bool) -> None:
        table = self._table
        if row.number not in self._keep:
            if reason := self._furniture(row):
                return table.skip(row, reason)
            doubt = self._labelled(row, after_gap) or self._section
            self._begun = True
            if row.number in self._skip:
                return table.skip(row, "Left out, as you chose.")
            objection = None if doubt and doubt.label == row.number else self._objection(row)
            if objection and objection.sure:
                if objection.place in self._filters.replies:
                    self._declined[self._names(row)] = row.number
                return table.skip(row, f"{self._filters.says(objection)}.")
            if doubt := doubt or self._doubt(row, objection):
                doubt.rows.append(row.number)
                return table.skip(row, _UNTIL_ANSWERED)
        self._begun, self._narrowest = True, min(self._narrowest, len(row.filled))
        if len(row.cells) > self._width:
            return table.fail(row.number, _TOO_WIDE)
        return self.rows.append(row)

    def _names(self, row: Row) -> tuple[str, ...]:
        return tuple(heading_key(row.cell(place)) for place in self._name_places)

    def _is_taken_back(self, row: Row) -> bool:
        """Whether a later reply declines, as when somebody changes their mind."""
        later = self._declined.get(self._names(row), 0)
        if later < row.number or row.number in self._keep:
            return False
        cause = f"The name in row {row.number} is left out by a later reply, in row {later}"
        self._doubts["taken back", row.number] = _Doubt(cause, [row.number])
        self._table.skip(row, _UNTIL_ANSWERED)
        return True

    def _furniture(self, row: Row) -> str | None:
        """Why a row is plainly no entry, if it is not."""
        table, filled = self._table, row.filled
        if len(filled) == len(self._headings) and all(
            heading_key(cell) == heading
            for cell, heading in zip(filled, self._headings, strict=True)
        ):
            if self._section and self._section.label is None:
                self._section = None
            in_line = list(map(bool, row.cells)) == list(map(bool, table.header.cells))
            if not in_line and row.number not in self._skip:
                table.fail(row.number, "This header is out of line with the first.")
            return "The headings again."
        at_the_top = not (self._begun or self._headings)
        if (at_the_top and is_title_row(row)) or (len(filled) == 1 and row.cells in self._titles):
            return "A title."
        if len(filled) == 1:
            if row.is_only_numbered:
                return "Only a number."
            if is_footnote(filled[0]):
                return "A note."
        first = row.cells.index(filled[0])
        # A team may call itself Total, but then it has players.
        named = any(row.cell(p)[:1].isalpha() for p in self._name_places if p != first)
        if not named and is_total(filled[0]):
            self._section = self._doubts[row.number]
            self._section.cause = f"There is more below the total in row {row.number}"
            return "A total."
        return None

    def _labelled(self, row: Row, after_gap: bool) -> _Doubt | None:
        """The doubt about a line such as "Waiting list", which covers all below it too."""
        if not self._of_people:
            return None
        names = [cell for cell in map(row.cell, self._name_places) if cell] or row.filled
        if len(names) > 1:
            return None
        text, alone = names[0], len(row.filled) == 1
        odd = alone and not joins_names(text) and (self._narrowest > 1 or is_prose(text))
        if alone and not self._begun and not self._headings and self._stands_apart():
            doubt = self._doubts[row.number]
        elif ((alone or after_gap) and is_title(text)) or (after_gap and self._begun and odd):
            doubt = self._section = self._doubts[row.number]
        else:
            return None
        doubt.cause = f"{quote(text)} in row {row.number} may be a title, and not a name"
        doubt.label = row.number
        return doubt

    def _stands_apart(self) -> bool:
        """Whether a list's first line is set off from those below it, as a title would be."""
        rows = [row for row in self._table.below[:40] if not is_title_row(row)]
        if len(rows) < 3:
            return False
        first, second, third = rows[:3]
        gap = second.number > first.number + 1 and third.number == second.number + 1
        return gap or all(row.filled[1:] for row in rows[1:]) or is_prose(first.filled[0])

    def _objection(self, row: Row) -> RowObjection | None:
        """What tells against a row. A spare line is nobody's, so its empty cell is no question."""
        found = self._filters.objection(row)
        return found if found and (found.sure or any(map(row.cell, self._name_places))) else None

    def _doubt(self, row: Row, objection: RowObjection | None) -> _Doubt | None:
        if objection:
            doubt = self._doubts[objection.place, objection.value.casefold()]
            if not doubt.rows:
                doubt.cause = self._filters.says(objection)
                if len(objection.value) <= 80 and objection.value.isprintable():
                    doubt.by_value = f"{self._table.reference(objection.place)}={objection.value}"
            return doubt
        if row.marked:
            self._doubts[row.marked].cause = f"The workbook has rows that are {row.marked}"
            return self._doubts[row.marked]
        return None

    def _ask(self, doubt: _Doubt) -> None:
        rows = doubt.by_value or format_row_ranges(doubt.rows)
        them = "them" if doubt.rows[1:] else "it"
        answers = [answer(f"Leave {them} out", skip=rows), answer(f"Read {them}", keep=rows)]
        if doubt.label == doubt.rows[0] and doubt.rows[1:]:
            label = f"Read all but row {doubt.label}"
            answers.insert(
                1, answer(label, skip=str(doubt.label), keep=format_row_ranges(doubt.rows[1:]))
            )
        detail = f"{doubt.cause}. Should {rows_in_words(doubt.rows)} be read?"
        self._table.ask("rows", detail, answers, doubt.rows)
