"""Sums of money and percentages as people type and read them. Both are kept in hundredths."""

import re
from typing import Literal

from meldhall_engine.text.whole_numbers import whole_number

Currency = Literal["$", "£", "€", ""]

_TYPED = re.compile(r"(?P<whole>[^.]*)(?:\.(?P<part>\d{1,2}))?")


def read_hundredths(text: str) -> int | None:
    """Read `12`, `12.5`, `.50` or `1,200.00` as hundredths, or return None."""
    if (found := _TYPED.fullmatch(text.strip())) is None or not found[0]:
        return None
    whole = whole_number(found["whole"] or "0")
    if whole is None or not (found["whole"] or "0")[0].isdecimal():
        return None
    return 100 * whole + int((found["part"] or "").ljust(2, "0"))


def read_money(text: str) -> int | None:
    """Read a sum as cents, with or without its currency's sign, or return None."""
    return read_hundredths(text.strip().strip("$£€"))


def write_money(cents: int, currency: Currency = "") -> str:
    return f"{currency}{cents // 100:,}.{cents % 100:02}"


def write_percent(share: int) -> str:
    """Write hundredths of a percent: `50%`, `12.5%`."""
    return f"{share / 100:g}%"
