"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Literal

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.rows import quote

DateOrder = Literal["day_first", "month_first"]

_TIME = re.compile(
    r"(?:,? |T)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)?"
    r" ?(?:Z|UTC|[+-]\d\d:?\d\d)?$",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)
_EITHER_WAY = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d\d|\d{4})")
_PLAIN_FORMS = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%Y %b %d")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def order_shown(cells: Iterable[str]) -> DateOrder | None:
    """A file's other dates settle 01/02/2024, if they can be read in only one order."""
    shown: set[DateOrder] = set()
    for cell in cells:
        if found := _EITHER_WAY.fullmatch(_without_time(cell)):
            first, second = int(found[1]), int(found[3])
            if first <= 12 < second:
                shown.add("month_first")
            elif second <= 12 < first or found[2] == ".":
                shown.add("day_first")
    return shown.pop() if len(shown) == 1 else None


def read_date(cell: str, order: DateOrder | None) -> datetime:
    """As the club's own clock showed it, so any time zone is left out."""
    if not cell:
        raise Malformed("bad_date", "This game has no date. Ratings go by the order of play.")
    with suppress(ValueError):
        day = _day(_without_time(cell), order)
        if day.year >= 1900:
            return datetime.combine(day, _time(cell))
    raise Malformed("bad_date", f"{quote(cell)} is not a date. Write it as 2024-01-31.")


def _without_time(cell: str) -> str:
    return _WEEKDAY.sub("", _TIME.sub("", cell[:60]))


def _day(text: str, order: DateOrder | None) -> date:
    if re.fullmatch(r"[1-6]\d{4}([.,]\d+)?", text):  # A cell that has lost its date format.
        return _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    if found := _EITHER_WAY.fullmatch(text):
        first, _, second, year = found.groups()
        if order is None and int(first) != int(second):
            raise Malformed(
                "unclear_date",
                f"The dates do not show whether {quote(text)} has the day or the month first."
                " Say which with the `dates` option, or write them as 2024-01-31.",
            )
        day, month = (second, first) if order == "month_first" else (first, second)
        return _parse(f"{day} {month} {year}", ("%d %m %Y", "%d %m %y"))
    words = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text))
    return _parse(" ".join(word[:3] if word.isalpha() else word for word in words), _PLAIN_FORMS)


def _parse(text: str, forms: Iterable[str]) -> date:
    for form in forms:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()  # noqa: DTZ007
    raise ValueError(text)


def _time(cell: str) -> time:
    if not (found := _TIME.search(cell[:60])):
        return time()
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4]:
        hour = hour % 12 + (12 if found[4] in "pP" else 0)
    return time(hour, minute, second)
