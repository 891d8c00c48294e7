"""The words above and beside a season's grid: which are nights, and which are sums."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from meldhall_engine.refusals import Malformed
from meldhall_service.ratings.dates import possible_orders, read_date
from meldhall_service.spreadsheets.headers import words_of

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_DAY, _YEAR = r"\d\d?(st|nd|rd|th|\.)?", r"'?(\d\d){1,2}"
_WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DATE = (
    rf"{_WEEKDAY}(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?([-/]{_YEAR})?|\d\d?\.\d\d?\.({_YEAR})?"
    rf"|({_MONTH}[- ]?{_DAY}|{_DAY}[- ]?{_MONTH}|{_MONTH})(,?[- ]{_YEAR})?)"
    r"([ t]\d\d?:\d\d\S*( [ap]m)?)?"
)
_NOUN = r"(week|wk|w|night|nite|evening|session|meeting|round|rd|day)"
_NUMBERED = rf"({_NOUN}[-_. #]*\d{{1,3}}|\d{{1,3}}(st|nd|rd|th) {_NOUN})"
_NIGHT = re.compile(rf"{_NUMBERED}([-:,(\s]+(?P<beside>{_DATE})\)?)?|(?P<alone>{_DATE})", re.I)
_MENTIONS_A_NIGHT = re.compile(rf"\b({_NUMBERED}|{_DATE})\b", re.I)
_SERIAL = re.compile(r"[345]\d{4}")

_SUMS = """
    total totals tot sum subtotal average averages avg ave mean rank ranking place pos position
    standing standings no number count nights weeks played games best high highest low lowest top
    score scores points pts wins won losses lost winner winners players tables attendance present
    handicap hcp phone cell mobile zip paid dues pot prize fee seed table id year joined since age
    behind drop dropped
"""
_SUM_WORDS = frozenset(_SUMS.split())
_SMALL_WORDS = frozenset(("of", "the", "for", "per", "night", "nightly", "week", "weekly", "game"))


def is_night(heading: str) -> bool:
    """Whether a heading names one night, as Week 3 or a date does."""
    return len(heading) < 80 and bool(_NIGHT.fullmatch(" ".join(heading.split())))


def is_date(cell: str) -> bool:
    """Whether a cell is a date, even one that has lost its format or has no year."""
    found = _NIGHT.fullmatch(cell[:80])
    return bool(_SERIAL.fullmatch(cell) or (found and found["alone"]))


def join_headings(heading: str, other: str) -> str:
    """Make one heading of two in a column, if together they name a night better."""
    if re.fullmatch(_MONTH, other, re.I):
        both = [f"{other} {heading}"]
    else:
        both = [f"{heading} {other}", f"{other} {heading}", f"Week {heading} {other}"]
    return next((each.strip() for each in both if other and is_night(each)), heading)


def is_summary_column(heading: str) -> bool:
    """Whether a column, such as Average or Phone, is plainly no single night."""
    is_summary = not _SUM_WORDS.isdisjoint(words_of(heading))
    return is_summary and not _MENTIONS_A_NIGHT.search(heading[:80])


def is_summary_row(name: str) -> bool:
    """Whether a row, such as High score or Number of players, is plainly nobody's."""
    words = {word for word in words_of(name) if not word.isdigit()} - _SMALL_WORDS
    return bool(words) and words <= _SUM_WORDS


def dates_of(headings: Sequence[str]) -> list[dt.date | None]:
    """Return each heading's date, where it is whole and the headings show how to read it."""
    written = [_date_in(heading) for heading in headings]
    orders, _ = possible_orders(written)
    dates = []
    for text in written:
        readings = set()
        for order in orders:
            with suppress(Malformed):
                readings.add(read_date(text, order).date())
        dates.append(readings.pop() if len(readings) == 1 else None)
    return dates


@lru_cache(maxsize=1024)
def possible_dates(heading: str, year: int) -> frozenset[dt.date]:
    """Return all that a heading may mean, though it can be read two ways or leaves out `year`."""
    text, dates = _date_in(heading).rstrip("."), set()
    for whole in (text, f"{text}/{year}", f"{text}.{year}", f"{text} {year}") if text else ():
        for order in ("month_first", "day_first"):
            with suppress(Malformed):
                dates.add(read_date(whole, order).date())
    return frozenset(dates)


def _date_in(heading: str) -> str:
    if _SERIAL.fullmatch(heading):
        return heading
    found = _NIGHT.fullmatch(" ".join(heading[:80].split()))
    return (found["beside"] or found["alone"] or "") if found else ""
