"""Dates as people and spreadsheets write them. One that could be read two ways is not guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil.parser import parse

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.choices import DateOrder
from meldhall_service.spreadsheets.rows import quote

# Three numbers, of which none is plainly a year that comes first.
_IN_FIGURES = re.compile(
    r"(?:[^\W\d]+\.?,? )?(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)\.?((?:[ ,T].*)?)"
)
_SERIAL = re.compile(r"[1-6]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
# The parser fills in from a default whatever a date leaves out.
_DEFAULTS = datetime.fromisoformat("1804-01-01"), datetime.fromisoformat("1808-03-03")
_LONGEST = 60


def possible_orders(cells: Iterable[str]) -> tuple[list[DateOrder], str | None]:
    """The orders in which a file's dates may be written, and a date for which it matters."""
    found = {
        (int(each[1]), int(each[3]), each[4]): cell
        for cell in cells
        if (each := _IN_FIGURES.fullmatch(cell[:_LONGEST]))
    }
    orders: list[DateOrder] = ["day_first", "month_first"]
    day_first = any(second <= 12 < first for first, second, _ in found)
    if day_first != any(first <= 12 < second for first, second, _ in found):
        orders = [orders[not day_first]]
    # In 24-01-05, 24-01-12 and 24-01-19, it is the first figure that stays the same.
    if found and all(len(last) == 2 and int(last) <= 31 and mid <= 12 for _, mid, last in found):
        firsts, lasts = [each[0] for each in found], [int(each[2]) for each in found]
        if min(firsts) > 12 and max(firsts) - min(firsts) < max(lasts) - min(lasts):
            return [*orders, "year_first"], next(iter(found.values()))
    return orders, next((cell for (one, two, _), cell in found.items() if one != two), None)


def read_date(cell: str, order: DateOrder) -> datetime:
    """Read a date as the club's own clock showed it, leaving out any time zone."""
    with suppress(ValueError, ArithmeticError):
        if len(cell) <= _LONGEST and (moment := _parse(cell, order)).year >= 1900:
            return moment
    raise Malformed("bad_date", f"{quote(cell)} is not a date. Write it whole, as 2024-01-31.")


def _parse(text: str, order: DateOrder) -> datetime:
    if _SERIAL.fullmatch(text):  # A cell that has lost its date format.
        return _SPREADSHEET_EPOCH + timedelta(float(text.replace(",", ".")))
    with suppress(ValueError):
        return datetime.fromisoformat(text).replace(tzinfo=None)  # Much quicker, for long files.
    month = None
    if figures := _IN_FIGURES.fullmatch(text):
        first, _, second, last, time = figures.groups()
        text, month = f"{first}/{second}/{last}{time}", first if order == "month_first" else second
    elif text.isdigit():
        raise ValueError(text)

    def parsed(default: datetime) -> datetime:
        dayfirst, yearfirst = (
            bool(month) and order == each for each in ("day_first", "year_first")
        )
        return parse(text, default=default, dayfirst=dayfirst, yearfirst=yearfirst, ignoretz=True)

    moment = parsed(_DEFAULTS[0])
    is_whole = 1 not in (moment.day, moment.month) or moment == parsed(_DEFAULTS[1])
    # Given a month of 13, the parser would try another order.
    if not is_whole or (month and moment.month != int(month)):
        raise ValueError(text)
    return moment
