"""The date of each row in a sheet of past results."""

import re
from contextlib import suppress
from datetime import datetime
from functools import cache, partial

from meldhall_engine.refusals import Malformed
from meldhall_service.ratings.dates import possible_orders, read_date
from meldhall_service.spreadsheets.choices import DateOrder, bad_choice
from meldhall_service.spreadsheets.numbers import is_blank
from meldhall_service.spreadsheets.reading import answer, rows_in_words
from meldhall_service.spreadsheets.rows import Row, quote
from meldhall_service.spreadsheets.table import Table

_DITTO = ('"', "''", "\u201d", "\u3003", "ditto", "same")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NO_YEAR = re.compile(
    rf"(\w+,? )?({_MONTH} \d\d?\w*|\d\d?\w*[- ]{_MONTH}|\d\d?/\d\d?)", re.IGNORECASE
)
_ORDERS = {"day_first": "The day", "month_first": "The month", "year_first": "The year"}


def dates_by_row(table: Table, place: int | None, rows: list[Row]) -> dict[int, datetime]:
    """Each row's date, by row number. One that is missing has an error, or waits for a question."""
    cells, above = {}, ""
    for row in table.below:  # A date is often written once, above or beside a night's games.
        cell = row.cell(place) or _date_alone(row)
        if not cell and above and _NO_YEAR.fullmatch(line := " ".join(row.filled)[:60]):
            cell = line  # It is refused, or this night's games would get the last night's date.
        if not (is_blank(cell) or cell.casefold() in _DITTO):
            above = cell
        cells[row.number] = above
    read = cache(partial(read_date, order=_date_order(table, [cells[row.number] for row in rows])))
    dates, given = {}, _chosen_date(table)
    for row in rows:
        try:
            if moment := read(cells[row.number]) if cells[row.number] else given:
                dates[row.number] = moment
        except Malformed as fault:
            table.fail(row.number, fault.detail)
    if carried := [row.number for row in rows if cells[row.number] not in ("", row.cell(place))]:
        table.notes.append(f"The date above is carried down to {rows_in_words(carried)}.")
    if undated := [row.number for row in rows if not cells[row.number]]:
        if given:
            table.notes.append(f"The date {given.date()} is given to {rows_in_words(undated)}.")
        else:
            detail = (
                f"There is no date for {rows_in_words(undated)}. Name the column of dates, or give"
                " one date, on which they are rated in the file's order."
            )
            table.ask("dates", detail, rows=undated)
    return dates


def _date_alone(row: Row) -> str:
    """The date in a line that holds nothing else, as above a night's games."""
    if len(filled := row.filled) == 1 and not filled[0].isdigit():
        with suppress(Malformed):
            read_date(filled[0], possible_orders(filled)[0][0])
            return filled[0]
    return ""


def _chosen_date(table: Table) -> datetime | None:
    if (text := table.choices.date) is None:
        return None
    orders, example = possible_orders([text])
    if example and orders[1:] and not table.choices.dates:
        raise bad_choice(f"The date {quote(text)} could be read two ways. Write it as 2024-01-31.")
    try:
        return read_date(text, table.choices.dates or orders[0])
    except Malformed as fault:
        raise bad_choice(fault.detail) from None


def _date_order(table: Table, cells: list[str]) -> DateOrder:
    if chosen := table.choices.dates:
        table.kept.dates = chosen
        return chosen
    orders, example = possible_orders(dict.fromkeys(cells))
    if example and orders[1:]:
        if (before := table.kept.dates) and before in orders:
            table.notes.append(
                f"As you chose before, {_ORDERS[before].lower()} is first in a date."
            )
            return before
        detail = f"The dates do not show their order. What comes first in {quote(example)}?"
        table.ask("dates", detail, [answer(_ORDERS[order], dates=order) for order in orders])
    return orders[0]
