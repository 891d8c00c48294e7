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


def is_blank(cell: str) -> bool:
    return cell.translate(_PLAIN).strip("-").casefold() in ("", "n/a")


def whole_number(cell: str, noun: str) -> int:
    text = cell.translate(_PLAIN)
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
