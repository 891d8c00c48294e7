"""Whole numbers as people type them."""

import re

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.rows import quote

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-") | {"\u2019": "'"}
)
_NEGATIVE = re.compile(r"- ?(.+)|(.+)-|\( ?-?(.+?) ?\)")
_WHOLE = re.compile(r"(\d{1,9}|[1-9]\d{0,2}(?:[, ']\d{3}){1,2})(?:[.,]0{1,2}|\.)?")
_POINT_OR_THOUSAND = re.compile(r"\d{1,3}\.\d{3}")
_THOUSANDS_POINT = re.compile(r"(?<=\d)(?<!\d{4})(?<!^0)\.(?=\d{3}(?!\d))")
_TWO_NUMBERS = re.compile(r"([-(]?\d[\d.,' ]*?\)?) ?(?:[-:/]|to|vs?\.?) ?([-(]?\d[\d.,' ]*\)?)")
_NUMBER = re.compile(r"[-+(#]? ?\d[\d.,' ]{0,20}[-)]?")


def is_blank(cell: str) -> bool:
    return not cell[-1:].isdigit() and cell.translate(_PLAIN).strip("-").casefold() in ("", "n/a")


def two_numbers(cell: str) -> tuple[str, str] | None:
    """The halves of a score such as 1520-900."""
    found = _TWO_NUMBERS.fullmatch(cell.translate(_PLAIN)) if len(cell) < 40 else None
    return (found[1], found[2]) if found else None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.translate(_PLAIN)))


def whole_number(cell: str, noun: str, *, decimal_comma: bool = False) -> int:
    text = cell.translate(_PLAIN)
    if decimal_comma:
        text = _THOUSANDS_POINT.sub("", text)
    negative = _NEGATIVE.fullmatch(text) if len(text) < 30 else None
    text = "".join(negative.groups("")) if negative else text.removeprefix("+")
    if whole := _WHOLE.fullmatch(text):
        return int(re.sub(r"\D", "", whole[1])) * (-1 if negative else 1)
    if _POINT_OR_THOUSAND.fullmatch(text):
        detail = "could be a fraction or thousands. Type it without the point."
    elif cell.startswith("#") and cell[1:2].isalpha():
        detail = "is a formula with no result. Mend it in the spreadsheet, or type the number."
    else:
        detail = "is not a whole number. Type it in digits, or leave it empty."
    raise Malformed("bad_number", f"The {noun}, {quote(cell)}, {detail}")
