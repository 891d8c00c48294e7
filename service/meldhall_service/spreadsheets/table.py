"""One sheet of a file, with its header and what each column is. Every import starts here."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.choices import (
    Choices,
    SavedChoices,
    bad_choice,
    headings_key,
    split_choice,
)
from meldhall_service.spreadsheets.file_types import read_sheets
from meldhall_service.spreadsheets.headerless import SAMPLE_ROWS, first_row_below_titles, is_header
from meldhall_service.spreadsheets.headers import (
    MOST_TITLE_ROWS,
    KnownHeadings,
    as_header,
    find_header,
    heading_key,
    words_of,
)
from meldhall_service.spreadsheets.numbers import number_in_cell
from meldhall_service.spreadsheets.reading import (
    Answer,
    ColumnRead,
    Question,
    Reading,
    SheetRead,
    SkippedRow,
    Topic,
    answer,
    column_letter,
)
from meldhall_service.spreadsheets.rows import Row, RowError, Sheet, quote

IGNORE = "ignore"
MOST_LISTED = 1000
NO_HEADER = Row(0, ())


class FileKind(NamedTuple):
    """A kind of file, such as a roster, with the headings that it may have."""

    name: str
    spellings: KnownHeadings
    offered: Sequence[str]
    """The roles that somebody may give to a column."""
    infer: Callable[[set[str], list[str]], str | None]
    """The role of a column from words in its heading, if its cells bear that out."""


class Upload(NamedTuple):
    """A file, with what its sender has chosen now and before."""

    data: bytes
    choices: Choices = Choices()
    kept: Mapping[str, SavedChoices] = {}
    """The sender's earlier choices, by `headings_key`."""


class Table:
    """One sheet being read, with what its sender is told: errors, questions, skips and notes."""

    def __init__(self, upload: Upload, kind: FileKind) -> None:
        self.kind, self.choices = kind, upload.choices
        self.errors: list[RowError] = []
        self.questions: list[Question] = []
        self.notes: list[str] = []
        self.filters: set[int] = set()
        self.is_unclear = False
        self.inferred: set[int] = set()
        self.offered = list(kind.offered)
        self._skipped: list[SkippedRow] = []
        self._earlier = {} if self.choices.forget else upload.kept
        self._sheets = read_sheets(upload.data, kind.spellings)
        self.sheet = self._choose_sheet()
        self.header = self._choose_header()
        self.below = [row for row in self.sheet.rows if row.number > self.header.number]
        for row in self.sheet.rows:
            if row.number < self.header.number:
                self.skip(row, "Above the headings.")
        self.width = max(len(row.cells) for row in self.sheet.rows)
        self.key = headings_key(self.header)
        self.kept = self._earlier.get(self.key) or SavedChoices()
        self.named = self._named()
        self.roles = self._roles()

    def places(self, *roles: str) -> list[int]:
        return [
            place for role in roles for place in sorted(self.roles) if self.roles[place] == role
        ]

    def place(self, role: str) -> int | None:
        """Where a column is, if it is there. If it is there twice, that is a question."""
        places = self.places(role)
        if places[1:]:
            both = " and ".join(map(self.describe, places[:2]))
            answers = [self.naming(self.describe(each), {each: role}) for each in places]
            self.ask_about_columns(f"The columns {both} mean the same. Which is {role}?", answers)
        return places[0] if places else None

    def unread(self) -> list[int]:
        """The columns that nothing has been said about."""
        return [p for p in range(self.width) if p not in self.roles and p not in self.named]

    def sample(self, place: int) -> list[str]:
        return [cell for row in self.below[:SAMPLE_ROWS] if (cell := row.cell(place))]

    def number(self, cell: str, noun: str) -> int:
        return number_in_cell(cell, noun, decimal_comma=self.sheet.decimal_comma)

    def find_column(self, reference: str) -> int:
        """By its heading, or else its letter. $B is always the letter."""
        headed = [] if reference.startswith("$") else _headed(self.header, reference)
        if headed[1:]:
            raise bad_choice(f"Several columns are headed {quote(reference)}. Give its letter.")
        letters = [column_letter(place) for place in range(self.width)]
        if not headed and reference.removeprefix("$").upper() not in letters:
            known = ", ".join(map(self.describe, range(min(self.width, 30))))
            raise bad_choice(f"There is no column {quote(reference)}. There are {known}.")
        return headed[0] if headed else letters.index(reference.removeprefix("$").upper())

    def reference(self, place: int) -> str:
        """What `find_column` takes for this column."""
        heading = self.header.cell(place)
        plain = heading[:1].isalnum() and heading.isprintable() and "=" not in heading
        usable = plain and len(heading) <= 40 and _headed(self.header, heading) == [place]
        return heading if usable else f"${column_letter(place)}"

    def describe(self, place: int) -> str:
        heading = self.header.cell(place)
        return f"{column_letter(place)} ({quote(heading)})" if heading else column_letter(place)

    def naming(self, label: str, roles: Mapping[int, str]) -> Answer:
        """An answer that gives these columns these roles."""
        return answer(label, column=[f"{self.reference(p)}={role}" for p, role in roles.items()])

    def ask(
        self, topic: Topic, detail: str, answers: Sequence[Answer] = (), rows: Sequence[int] = ()
    ) -> None:
        if len(self.questions) < MOST_LISTED and not self._is_provisional:
            self.questions.append(Question(topic, detail, list(rows), list(answers)))

    @property
    def _is_provisional(self) -> bool:
        """Whether the sheet or its header is in question, so that nothing else is worth mending."""
        return any(question.topic in ("sheet", "header") for question in self.questions[:1])

    def ask_about_columns(self, detail: str, answers: Sequence[Answer] = ()) -> None:
        """Ask a question that must be answered before any row can be read."""
        self.is_unclear = True
        self.ask("columns", detail, answers)

    def skip(self, row: Row, reason: str) -> None:
        self._skipped.append(SkippedRow(row.number, ", ".join(row.filled)[:80], reason))

    def fail(self, row: int, detail: str) -> None:
        if not self._is_provisional:
            self.errors.append(RowError(row, detail))

    def check_not_empty(self, found: Sequence[object], code: str, detail: str) -> None:
        """Refuse a file with nothing to read, or ask if the sender needs to see why it has none."""
        if not (found or self.errors or self.questions):
            if not self.below and not self._sheets[1:]:
                raise Malformed(code, detail)
            self.ask("rows", detail)

    def faults(self) -> list[RowError]:
        return sorted(self.errors, key=lambda error: error.row)[:MOST_LISTED]

    def reading(self) -> Reading:
        sheets = [
            SheetRead(each.name, len(each.rows), each.hidden, each is self.sheet)
            for each in self._sheets
            if each.name
        ]
        columns = [
            ColumnRead(
                column_letter(place),
                self.header.cell(place)[:200],
                self.roles.get(place),
                place in self.filters,
                [cell[:40] for cell in dict.fromkeys(self.sample(place))][:3],
            )
            for place in range(self.width)
            if any(row.cell(place) for row in self.sheet.rows)
        ]
        skipped = sorted(self._skipped, key=lambda each: each.row)
        header = self.header.number or None
        return Reading(sheets, header, columns, [*self.offered, IGNORE], skipped, self.notes)

    def _choose_sheet(self) -> Sheet:
        sheets = self._sheets
        if not sheets:
            raise Malformed("empty_file", "There is nothing in this file.")
        if self.choices.sheet is not None and sheets[0].name:
            wanted = self.choices.sheet.strip().casefold()
            fitting = [each for each in sheets if each.name.strip().casefold() == wanted]
            if not fitting:
                known = ", ".join(quote(each.name) for each in sheets[:30])
                raise bad_choice(
                    f"No sheet {quote(self.choices.sheet)} holds anything. See {known}."
                )
        else:
            shown = [each for each in sheets if not each.hidden] or sheets
            fits = list(map(self._fit, shown))
            fitting = [each for each, fit in zip(shown, fits, strict=True) if fit == max(fits)]
            # A roster needs no header, so a first sheet with none may be a cover, or the list.
            if fitting[1:] or (fitting[0] is not shown[0] and not self.kind.spellings.needed[1:]):
                names = ", ".join(quote(each.name) for each in shown[:30])
                answers = [answer(each.name, sheet=each.name) for each in shown]
                detail = f"This workbook has the sheets {names}. One is read at a time. Which?"
                self.ask("sheet", detail, answers)
        if fitting[0].fault:
            raise fitting[0].fault
        return fitting[0]

    def _fit(self, sheet: Sheet) -> int:
        """How many of the things that a header needs it has."""
        needed = self.kind.spellings.needed
        if sheet.fault or self._seen_before(sheet):
            return len(needed)
        header = find_header(sheet.rows, self.kind.spellings)
        return sum(not group.isdisjoint(header.roles.values()) for group in needed) if header else 0

    def _seen_before(self, sheet: Sheet) -> Row | None:
        top = sheet.rows[: MOST_TITLE_ROWS + 1]
        return next((row for row in top if headings_key(row) in self._earlier), None)

    def _choose_header(self) -> Row:
        rows, chosen = self.sheet.rows, self.choices.header
        if chosen is not None:
            found = next((row for row in [NO_HEADER, *rows] if row.number == chosen), None)
            if not found:
                raise bad_choice(f"Row {chosen} is empty, so it cannot hold the headings.")
            return found
        if seen := self._seen_before(self.sheet):
            return seen
        if header := find_header(rows, self.kind.spellings):
            return header.row
        named = [text.rpartition("=")[0] for text in self.choices.column]
        for row in rows[: MOST_TITLE_ROWS + 1]:
            if any(len(each) > 1 and each[0] != "$" and _headed(row, each) for each in named):
                return row
        if not (first := first_row_below_titles(rows)):
            return NO_HEADER
        verdict = is_header(first, [row for row in rows[:SAMPLE_ROWS] if row.number > first.number])
        if verdict is None:
            detail = f"Is row {first.number}, {quote(', '.join(first.filled))}, the headings?"
            yes = answer("Yes, it is the headings", header=str(first.number))
            self.ask("header", detail, [yes, answer("No, there are none", header="0")])
        return NO_HEADER if verdict is False else first

    def _named(self) -> dict[int, str]:
        """The roles that the sender gave to columns, now or before."""
        named = {}
        for text in self.choices.column:
            reference, wanted = split_choice("column", text, "COLUMN=ROLE", last=True)
            role = IGNORE if heading_key(wanted) == IGNORE else self.kind.spellings.role(wanted)
            if not role:
                known = ", ".join([*self.offered, IGNORE])
                raise bad_choice(f"A column cannot be {quote(wanted)}. It can be: {known}.")
            named[self.find_column(reference)] = role
        taken = set(named.values()) - {IGNORE}
        earlier = {p: r for p, r in self.kept.roles.items() if p not in named and r not in taken}
        if earlier:
            said = "; ".join(f"{self.describe(place)}: {role}" for place, role in earlier.items())
            self.notes.append(f"As you chose before for these headings, column {said}.")
        # With no headings, nothing would show that the next file has the same columns.
        self.kept.roles = earlier | named if self.header.cells else {}
        return earlier | named

    def _roles(self) -> dict[int, str]:
        """Give columns their roles: by the sender's word, a known heading, or a word in one."""
        roles = {place: role for place, role in self.named.items() if role != IGNORE}
        taken = set(roles.values())
        for place, role in as_header(self.header, self.kind.spellings).roles.items():
            if place not in self.named and role not in taken:
                roles[place] = role
        inferred: dict[str | None, list[int]] = {}
        for place, heading in enumerate(self.header.cells):
            if place not in roles and place not in self.named:
                hint = self.kind.infer(set(words_of(heading)), self.sample(place))
                inferred.setdefault(hint, []).append(place)
        for hint, places in inferred.items():
            if hint and hint not in roles.values() and not places[1:]:
                roles[places[0]] = hint
                self.inferred.add(places[0])
        return roles


def _headed(header: Row, heading: str) -> list[int]:
    wanted = heading_key(heading)
    return [
        place for place, cell in enumerate(header.cells) if wanted and heading_key(cell) == wanted
    ]
