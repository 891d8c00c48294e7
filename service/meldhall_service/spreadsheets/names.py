"""The names in a cell."""

import re

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.rows import quote

LONGEST_NAME = 200

# Control characters, and those that reorder the text around them.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")
_JOINER = re.compile(r"[&/+]|(?<!\S)and(?!\S)", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d{1,4}[.)] ?|[-*\u2022] )(?=[^\W\d])")
_COMMA = re.compile(r",(?! ?(jr|sr|ii|iii|iv)\b)", re.IGNORECASE)


def check_name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        fault = f"has {len(name):,} characters. Shorten it to {LONGEST_NAME}."
    elif "\n" in name:
        fault = "has a line break. Put it on one line, with & between partners."
    elif control := _CONTROL.search(name):
        fault = f"has the control character {control[0]!r}. Type it again."
    elif "\ufffd" in name:
        fault = "has a letter that cannot be read. Save the file as .xlsx or as CSV UTF-8."
    elif _FORMULA_ERROR.fullmatch(name):
        fault = "is a formula with no result. Mend it in the spreadsheet, or type the name."
    else:
        return name
    raise Malformed("bad_name", f"The name {quote(name)} {fault}")


def split_names(cell: str) -> list[str]:
    """Each as it was typed: in "Ann & Bob Smith", nothing says that Ann is a Smith."""
    parts = (part.strip(" \n,") for part in _JOINER.split(_LIST_MARK.sub("", cell)))
    names = [check_name(part) for part in parts if part]
    commas = {len(_COMMA.findall(name)) for name in names}
    if len(commas) > 1 or max(commas, default=0) > 1:
        raise Malformed(
            "bad_name",
            f"The commas in {quote(cell)} could be inside names or between them. "
            "Write first names first, with only & between partners.",
        )
    if stray := next((name for name in names if not has_letter(name)), None):
        raise Malformed("bad_name", f"{quote(stray)} is not a name. Is it in the wrong column?")
    return names


def is_joined(cell: str) -> bool:
    return bool(_JOINER.search(cell))


def has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


class Repeats:
    """Remembers the row in which each thing was first seen."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], int] = {}

    def check(self, row: int, noun: str, value: str, mend: str) -> None:
        key = noun, value.casefold().replace("\u2019", "'")
        if first := self._rows.get(key):
            where = f"in row {row} twice" if first == row else f"in rows {first} and {row}"
            raise Malformed("repeated", f"The {noun} {quote(value)} is {where}. {mend}")
        self._rows[key] = row

    def check_name(self, row: int, name: str) -> None:
        self.check(row, "name", name, "Delete one, or add an initial if they are two people.")
