"""The numbers in a spreadsheet's cells."""

import re

from meldhall_engine.refusals import Malformed
from meldhall_engine.text.whole_numbers import normalise_punctuation, whole_number
from meldhall_service.spreadsheets.rows import quote

_NEGATIVE = re.compile(r"(.+)-|\( ?-?(.+?) ?\)")
_ZERO_DECIMALS = re.compile(r"(?:[.,]0{1,2}|\.)$")
_POINT_OR_THOUSAND = re.compile(r"\d{1,3}\.\d{3}")
_THOUSANDS_POINT = re.compile(r"(?<=\d)(?<!\d{4})(?<!^0)\.(?=\d{3}(?!\d))")
_TWO_NUMBERS = re.compile(r"([-(]?\d[\d.,' ]*?\)?) ?(?:[-:/]|to|vs?\.?) ?([-(]?\d[\d.,' ]*\)?)")
_NUMBER = re.compile(r"[-+(#]? ?\d[\d.,' ]{0,20}[-)]?")


def is_blank(cell: str) -> bool:
    return not cell[-1:].isdigit() and normalise_punctuation(cell).strip("-").casefold() in (
        "",
        "n/a",
    )


def split_score_pair(cell: str) -> tuple[str, str] | None:
    """The halves of a score such as 1520-900."""
    found = _TWO_NUMBERS.fullmatch(normalise_punctuation(cell)) if len(cell) < 40 else None
    return (found[1], found[2]) if found else None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(normalise_punctuation(cell)))


def number_in_cell(cell: str, noun: str, *, decimal_comma: bool = False) -> int:
    """Read a cell's whole number, or refuse it with the reason.

    A spreadsheet's formats may have written it as `(140)`, `140-`, `1520.00` or `1.520`.
    """
    text = normalise_punctuation(cell)
    if decimal_comma:
        text = _THOUSANDS_POINT.sub("", text)
    if len(text) < 30 and (negative := _NEGATIVE.fullmatch(text)):
        text = "-" + "".join(negative.groups(""))
    if (number := whole_number(_ZERO_DECIMALS.sub("", text))) is not None:
        return number
    if _POINT_OR_THOUSAND.fullmatch(text.lstrip("+- ")):
        detail = "could be a fraction or thousands. Type it without the point."
    elif cell.startswith("#") and cell[1:2].isalpha():
        detail = "is a formula with no result. Mend it in the spreadsheet, or type the number."
    else:
        detail = "is not a whole number. Type it in digits, or leave it empty."
    raise Malformed("bad_number", f"The {noun}, {quote(cell)}, {detail}")
