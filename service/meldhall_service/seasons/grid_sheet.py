"""Reading a secretary's grid: a row for each player or partnership, and a column for each night."""

import datetime as dt
import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from meldhall_engine.refusals import Malformed
from meldhall_engine.season.imported_night import Figures
from meldhall_service.seasons.night_headings import (
    dates_of,
    is_date,
    is_night,
    is_summary_column,
    is_summary_row,
    join_headings,
)
from meldhall_service.spreadsheets.choices import parse_row_ranges
from meldhall_service.spreadsheets.headerless import mostly
from meldhall_service.spreadsheets.headers import KnownHeadings, heading_key
from meldhall_service.spreadsheets.labels import is_total
from meldhall_service.spreadsheets.name_columns import (
    NAME_COLUMNS,
    NAME_ROLES,
    NameColumns,
    find_name_columns,
    guess_name_role,
)
from meldhall_service.spreadsheets.names import RepeatChecker, share_surname, split_names
from meldhall_service.spreadsheets.numbers import is_blank, is_number
from meldhall_service.spreadsheets.reading import column_letter, rows_in_words
from meldhall_service.spreadsheets.rows import Row, quote, too_big
from meldhall_service.spreadsheets.selection import select_rows
from meldhall_service.spreadsheets.table import IGNORE, FileKind, Table, Upload
from meldhall_service.spreadsheets.tally import TOTAL_HEADINGS
from meldhall_service.spreadsheets.workbook import UNCALCULATED
from meldhall_service.store.texts import clean_name

NIGHT = "night"
MOST_GRID_ROWS = 1000
LARGEST_FIGURE = 1_000_000

_AWAY = ("a", "ab", "abs", "absent", "away", "dnp", "na", "np", "ns", "noshow", "out", "sick", "x")
_PLACE = re.compile(r"[t=]? ?(\d+)(?:st|nd|rd|th)? ?[t=]?", re.IGNORECASE)
_AND_A_HALF = re.compile(r"(\d*)(?:[.,]50?| ?\u00bd| 1/2)")
_NOUNS = {"points": "score", "wins": "wins", "places": "place", "place_points": "place points"}


class _GridHeadings(KnownHeadings):
    def role(self, heading: str) -> str | None:
        return super().role(heading) or (NIGHT if is_night(heading) else None)


_HEADINGS = _GridHeadings(
    {**NAME_COLUMNS, NIGHT: (), "total": TOTAL_HEADINGS}, [*NAME_COLUMNS, NIGHT], [NIGHT]
)
GRID = FileKind("season", _HEADINGS, [*NAME_ROLES, NIGHT, "total"], guess_name_role)


class GridNight(NamedTuple):
    place: int
    name: str
    date: dt.date | None


class GridRow(NamedTuple):
    """One player's or partnership's row of a grid.

    `figures` are by the place of each night on which these players came.
    """

    row: int
    names: tuple[str, ...]
    figures: dict[int, float]


class Grid(NamedTuple):
    """A grid as it was read: the nights that were played, and the rows with nothing wrong."""

    table: Table
    nights: list[GridNight]
    rows: list[GridRow]


def read_grid(upload: Upload, figures: Figures, best: int | None) -> Grid:
    """Read a grid of these figures. A row's total may be of all its nights, or of its `best`."""
    table = Table(upload, GRID)
    if len(table.below) > MOST_GRID_ROWS:
        raise too_big(f"has more than {MOST_GRID_ROWS:,} rows, which is the most for a season")
    headings = _headings(table)
    _mark_nights(table, headings)
    if table.is_unclear:
        return Grid(table, [], [])
    columns = find_name_columns(table, 2)
    _ask_about_other_figures(table, columns)
    places, total_at = table.places(NIGHT), table.place("total")
    if table.is_unclear:
        return Grid(table, [], [])
    _skip_summaries(table, columns)
    reader, rows = _RowReader(table, columns, figures, best, total_at), []
    for row in select_rows(table, columns.places):
        try:
            rows += reader.read(row)
        except Malformed as fault:
            table.fail(row.number, fault.detail)
    if reader.zeros:
        table.notes.append(
            f"A 0 is taken for a night that was missed, in {rows_in_words(reader.zeros)}."
        )

    played = [place for place in places if any(row.figures.get(place) for row in rows)]
    rows = [
        row._replace(figures=theirs)
        for row in rows
        if (theirs := {place: row.figures[place] for place in played if place in row.figures})
    ]
    table.check_not_empty(rows, "no_names", "There are no scores to read under these nights.")
    return Grid(table, _named_nights(played, headings), rows)


def _headings(table: Table) -> dict[int, str]:
    """Return each column's heading, joined to what a row just above or below says of its night."""
    headings = {place: table.header.cell(place) for place in range(table.width)}
    above = [row for row in table.sheet.rows if row.number == table.header.number - 1]
    for row in above:
        month = ""  # It is written once, across its nights.
        for place, heading in headings.items():
            month = row.cell(place) or month
            headings[place] = join_headings(heading, row.cell(place) or month * heading.isdigit())
    for row in table.below[:1] if table.header.cells else ():
        others = [cell for cell in row.filled if not is_night(cell)]
        if row.filled[len(others) + 1 :] and {*map(heading_key, others)} <= {
            "date",
            "dates",
            "week",
        }:
            headings = {
                place: join_headings(each, row.cell(place)) for place, each in headings.items()
            }
            table.below.remove(row)
            table.skip(row, "More headings.")
    return headings


def _mark_nights(table: Table, headings: dict[int, str]) -> None:
    numbered = [place for place in table.unread() if re.fullmatch(r"#?[0-9]{1,3}", headings[place])]
    numbers = [int(headings[place].lstrip("#")) for place in numbered]
    if not numbers[1:] or any(later != earlier + 1 for earlier, later in pairwise(numbers)):
        numbered = []
    for place in numbered:
        headings[place] = f"Night {headings[place].lstrip('#')}"
    for place in table.unread():
        if is_night(headings[place]) or is_date(headings[place]):
            table.roles[place] = NIGHT
    unnamed = [place for place in range(table.width) if place not in table.named]
    listing = {place for place in unnamed if mostly(is_night, table.sample(place))}
    if listing and listing.issuperset(table.places(NIGHT)):
        table.ask_about_columns(
            "This sheet seems to have its nights down a column. Give it a row for each player and"
            " a column for each night, with Paste Special and Transpose, or with a pivot table."
        )


def _ask_about_other_figures(table: Table, columns: NameColumns) -> None:
    """A night under an unusual heading must not pass for one that was not played."""
    series = defaultdict(list)
    for place in table.unread():
        heading = table.header.cell(place)
        is_a_row_number = not heading and place < min(columns.places, default=0)
        if mostly(is_number, table.sample(place)) and not (
            is_a_row_number or is_summary_column(heading)
        ):
            series[re.sub(r"\d+", "#", heading_key(heading))].append(place)
    for places in series.values():
        listed = ", ".join(map(table.describe, places[:6])) + " and others" * bool(places[6:])
        asked = (
            f"Are the columns {listed} nights?" if places[1:] else f"Is column {listed} a night?"
        )
        answers = [
            table.naming(label, dict.fromkeys(places, role))
            for label, role in (("Yes", NIGHT), ("No", IGNORE))
        ]
        table.ask_about_columns(asked, answers)
    if not (series or table.places(NIGHT)):
        table.ask_about_columns("Which columns are nights? Head them with dates, or as Week 1.")


def _skip_summaries(table: Table, columns: NameColumns) -> None:
    """Leave out rows such as High score, which would otherwise become a player who wins."""
    kept = parse_row_ranges(table.choices.keep)
    for row in list(table.below):
        label = " ".join(columns.names(row)) or row.filled[0]
        is_header = row.cells == table.header.cells
        if is_summary_row(label) and not (row.number in kept or is_total(label) or is_header):
            table.below.remove(row)
            table.skip(row, "A summary of the nights.")


def _named_nights(places: list[int], headings: dict[int, str]) -> list[GridNight]:
    nights, seen = [], Counter[str]()
    for place, date in zip(places, dates_of([headings[p] for p in places]), strict=True):
        name = headings[place][:80] or f"Column {column_letter(place)}"
        if date and is_date(name):
            name = f"{date.day} {date:%b %Y}"
        seen[name] += 1
        nights.append(
            GridNight(place, clean_name(name) + f" ({seen[name]})" * (seen[name] > 1), date)
        )
    return nights


class _RowReader:
    def __init__(
        self,
        table: Table,
        columns: NameColumns,
        figures: Figures,
        best: int | None,
        total_at: int | None,
    ) -> None:
        self._table, self._columns, self._figures = table, columns, figures
        self._best, self._total_at, self._places = best, total_at, table.places(NIGHT)
        self._repeats = RepeatChecker()
        self.zeros: list[int] = []

    def read(self, row: Row) -> list[GridRow]:
        """Return the row, or nothing if it has no figures."""
        cells = self._columns.names(row)
        if not cells and not any(is_number(row.cell(place)) for place in self._places):
            self._table.skip(row, "No name and no scores.")
            return []
        figures = self._figures_in(row)
        if not figures:
            self._table.skip(row, "No scores.")
            return []
        names = tuple(name for cell in cells for name in share_surname(cell, split_names(cell)))
        if not names:
            raise Malformed("no_name", "These scores have no name. Add it, or leave them out.")
        if names[2:]:
            detail = f"{quote(' & '.join(names))} is more than two names. Give one or two."
            raise Malformed("bad_name", detail)
        self._repeats.check_name(row.number, " & ".join(sorted(names)))
        self._check_total(row, sorted(figures.values(), reverse=True))
        return [GridRow(row.number, names, figures)]

    def _figures_in(self, row: Row) -> dict[int, float]:
        figures = {
            place: self._figure(cell, place)
            for place in self._places
            if not (is_blank(cell := row.cell(place)) or heading_key(cell) in _AWAY)
        }
        # Nobody plays a night for exactly no points, but one may well win no game.
        if self._figures in ("points", "places") and 0 in figures.values():
            self.zeros.append(row.number)
            return {place: figure for place, figure in figures.items() if figure}
        return figures

    def _figure(self, cell: str, place: int) -> float:
        noun = f"{_NOUNS[self._figures]} in column {self._table.describe(place)}"
        if cell.startswith("("):
            detail = "could be below zero, or a night that is dropped. Take off the brackets."
            raise Malformed("bad_number", f"The {noun}, {quote(cell)}, {detail}")
        figure = self._number(cell, noun)
        least = -LARGEST_FIGURE if self._figures == "points" else 0
        if not least <= figure <= LARGEST_FIGURE:
            detail = f"is not from {least:,} to {LARGEST_FIGURE:,}."
            raise Malformed("bad_number", f"The {noun}, {quote(cell)}, {detail}")
        return figure

    def _number(self, cell: str, noun: str) -> float:
        if self._figures == "places" and (ordinal := _PLACE.fullmatch(cell)):
            return self._table.number(ordinal[1], noun)
        if self._figures in ("wins", "place_points") and (half := _AND_A_HALF.fullmatch(cell)):
            return self._table.number(half[1] or "0", noun) + 0.5
        return self._table.number(cell, noun)

    def _check_total(self, row: Row, best_first: list[float]) -> None:
        cell = row.cell(self._total_at)
        if self._figures == "places" or cell == UNCALCULATED or is_blank(cell):
            return
        total = self._number(cell, "total")
        if total not in (sum(best_first), sum(best_first[: self._best])):
            raise Malformed(
                "bad_total",
                f"The total is {total}, and the nights add up to {sum(best_first)}. Check the row."
                " If the totals are of something else, say that their column is not to be read.",
            )
