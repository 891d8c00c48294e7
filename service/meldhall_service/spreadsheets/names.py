"""The names in a cell."""

import re

from meldhall_engine.refusals import Malformed
from meldhall_engine.text.characters import CONTROL
from meldhall_service.spreadsheets.rows import quote

LONGEST_NAME = 200

_FORMULA_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")
# What is left of a letter that was saved in one encoding and read in another.
_GARBLED = re.compile(r"\ufffd|[ÃÂÅ][\xa1-\xbf]|Ã[\u0152-\u2122]|â€|[a-z][ŽŠŒŸ]|\w[\u201a„‡‰¢£]")
_JOINER = re.compile(r"[&/+]|(?<!\S)and(?!\S)", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"y|n|x|yes|no|maybe|true|false|(un|not )?paid|cash|owes|.*@.*|.*\d:\d\d.*", re.IGNORECASE
)
_LIST_MARK = re.compile(r"^(\d{1,4}[.)] ?|[-*\u2022] )(?=[^\W\d])")
_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_PARTICLES = ("van", "von", "de", "der", "den", "del", "della", "di", "da", "la", "le", "st", "mc")
# In "Bob & Mary Ann", nobody has a surname.
_SECOND_NAMES = ("ann", "anne", "beth", "bob", "ellen", "jane", "jean", "jo", "kay", "lou", "sue")
_COMMA = re.compile(r",(?! ?(jr|sr|ii|iii|iv)\b)", re.IGNORECASE)


def check_name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        fault = f"has {len(name):,} characters. Shorten it to {LONGEST_NAME}."
    elif "\n" in name:
        fault = "has a line break. Put it on one line, with & between partners."
    elif control := CONTROL.search(name) or re.search("\t", name):
        fault = f"has the control character {control[0]!r}. Type it again."
    elif _GARBLED.search(name):
        fault = "has a letter that cannot be read. Save the file as .xlsx or as CSV UTF-8."
    elif _FORMULA_ERROR.fullmatch(name):
        fault = "is a formula with no result. Mend it in the spreadsheet, or type the name."
    else:
        return name
    raise Malformed("bad_name", f"The name {quote(name)} {fault}")


def split_names(cell: str) -> list[str]:
    """Split a cell into the names in it, each as it was typed."""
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


def share_surname(cell: str, names: list[str]) -> list[str]:
    """The `names` of a cell, with a couple's "Ann & Bob Smith" as Ann Smith and Bob Smith."""
    if len(names) != 2 or "/" in cell or not names[0].replace("-", "").isalpha():
        return names
    words = names[1].replace(",", " ").split()
    words = [word for word in words if word.rstrip(".").casefold() not in _SUFFIXES]
    start = len(words) - 1
    while start > 1 and words[start - 1].rstrip(".").casefold() in _PARTICLES:
        start -= 1
    surname = " ".join(words[start:])
    letters = re.sub(r"[-.' \u2019]", "", surname)
    if (
        start < 1
        or len(letters) < 2
        or not letters.isalpha()
        or letters.casefold() in _SECOND_NAMES
    ):
        return names
    return [f"{names[0]} {surname}", names[1]]


def joins_names(cell: str) -> bool:
    return bool(_JOINER.search(cell))


def has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def could_be_a_name(cell: str) -> bool:
    return has_letter(cell) and not _NOT_A_NAME.fullmatch(cell[:300])


def caseless_key(text: str) -> str:
    return text.casefold().replace("\u2019", "'")


class RepeatChecker:
    """Remembers the row in which each thing was first seen."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], int] = {}

    def check(self, row: int, noun: str, value: str, mend: str) -> None:
        key = noun, caseless_key(value)
        if first := self._rows.get(key):
            where = f"in row {row} twice" if first == row else f"in rows {first} and {row}"
            raise Malformed("repeated", f"The {noun} {quote(value)} is {where}. {mend}")
        self._rows[key] = row

    def check_name(self, row: int, name: str) -> None:
        self.check(row, "name", name, "Leave one out, or add an initial if they are two people.")
