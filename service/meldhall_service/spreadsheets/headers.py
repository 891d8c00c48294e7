"""The headings that we know, and finding their row below any titles."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from meldhall_service.spreadsheets.rows import Row

MOST_TITLE_ROWS = 30

_REMARK = re.compile(r"\([^()]{2,}\)$")
_WORD = re.compile(r"\d+|[^\W\d_]+")
# What makes a form's question of a heading, as in "What is your partner's full name?"
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "what is was are were your the of s full please enter type here if any optional required"
        " final which and",
    )
)


def heading_key(heading: str) -> str:
    """Strip a heading of case, spacing and punctuation. "Team #" must not become "team"."""
    return "".join(filter(str.isalnum, heading.casefold().replace("#", "no")))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text[:300].casefold().replace("#", " no "))


def _significant_words(heading: str) -> str:
    return " ".join(sorted(word for word in words_of(heading) if word not in _FILLER))


class KnownHeadings:
    """The headings that each role goes by. A whole header has a role of each `needed` group."""

    def __init__(self, roles: Mapping[str, Iterable[str]], *needed: Collection[str]) -> None:
        pairs = [(each, role) for role, known in roles.items() for each in (*known, role)]
        self._exact = {heading_key(each): role for each, role in pairs}
        gists = defaultdict(set)
        for each, role in pairs:
            gists[_significant_words(each)].add(role)
        # "Team 1 player 2" has the words of "Team 2 player 1".
        self._gists = {gist: min(found) for gist, found in gists.items() if len(found) == 1}
        self.needed = [frozenset(group) for group in needed or [roles]]

    def role(self, heading: str) -> str | None:
        if not heading or len(heading) > 200:
            return None
        plain = _REMARK.sub("", heading)  # As in "Seed (top is 1)".
        found = self._exact.get(heading_key(heading)) or self._exact.get(heading_key(plain))
        return found or self._gists.get(_significant_words(plain))


class Header(Struct, frozen=True):
    row: Row
    roles: dict[int, str]
    """By each known column's place."""


def find_header(rows: Sequence[Row], spellings: KnownHeadings) -> Header | None:
    """Find the first of the top rows to know the most columns, since a title may be "Players"."""
    top = [as_header(row, spellings) for row in rows[: MOST_TITLE_ROWS + 1]]
    found = [each for each in top if not spellings.needed[0].isdisjoint(each.roles.values())]
    found = [each for each in found if not _is_data(each, top, spellings)]
    if not found:
        return None
    best = max(found, key=lambda each: (len(set(each.roles.values())), len(each.row.filled) > 1))
    # A list may be titled "Players" and then headed "Name".
    for below in top[top.index(best) + 1 :][:1]:
        if below in found and heading_key("".join(below.row.cells)) in (
            "name",
            "names",
            "player",
            "team",
        ):
            return best if best.row.filled[1:] else below
    return best


def _is_data(header: Header, top: list[Header], spellings: KnownHeadings) -> bool:
    """Whether a row with one known word, such as Away, is really a row of the table."""
    row = header.row
    if len(header.roles) > 1 or len(row.filled) == 1:
        return False
    above = (each.row for each in top if each.row.number < row.number)
    is_inside = any(len(each.filled) >= len(row.filled) for each in above)
    return is_inside and (bool(spellings.needed[1:]) or any(c[0].isdigit() for c in row.filled))


def as_header(row: Row, spellings: KnownHeadings) -> Header:
    roles = ((place, spellings.role(cell)) for place, cell in enumerate(row.cells))
    return Header(row, {place: role for place, role in roles if role})
