"""Which columns of a sheet hold its players, and which their team's name."""

from msgspec import Struct

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.headers import Header
from meldhall_service.spreadsheets.rows import Row

_FIRST = ("first name", "first", "given name", "forename")
_LAST = ("last name", "last", "surname", "family name")


def _numbered(digit: int, word: str, letter: str, ordinal: str) -> list[str]:
    nouns = ("player", "partner", "name", "member")
    marks = (digit, f"#{digit}", word, letter)
    after = [f"{noun} {mark}" for noun in nouns for mark in marks]
    return [*after, f"p{digit}", f"{ordinal} player"]


def _parts(parts: tuple[str, ...], owners: list[str], digit: int) -> list[str]:
    owned = [f"{owner} {part}" for owner in owners for part in parts]
    return [*owned, *(f"{part} {digit}" for part in parts)]


_ONE = ["player", "player's", *_numbered(1, "one", "a", "first")]
_TWO = ["partner", "partner's", "teammate", *_numbered(2, "two", "b", "second")]

NAME_COLUMNS = {
    "name": ["name", "full name", "your name", "entrant", "participant", "member name", "who"],
    "team": ["team", "teams", "team name", "pair", "pairs", "partnership", "partnerships"],
    "player": [
        *_ONE,
        *(f"{each} name" for each in _ONE),
        *("players", "names", "player names", "partners", "members", "team members"),
        *("entrants", "participants"),
    ],
    "first": [*_FIRST, *_parts(_FIRST, _ONE, 1)],
    "last": [*_LAST, *_parts(_LAST, _ONE, 1)],
    "partner": [*_TWO, *(f"{each} name" for each in _TWO)],
    "partner first": _parts(_FIRST, _TWO, 2),
    "partner last": _parts(_LAST, _TWO, 2),
    "third": _numbered(3, "three", "c", "third"),
}


class NameColumns(Struct, frozen=True):
    people: list[list[int]]
    """For each player, the columns of their name: one, or first and last."""
    team: int | None = None

    @property
    def places(self) -> list[int]:
        team = [] if self.team is None else [self.team]
        return [place for person in self.people for place in person] + team

    def names(self, row: Row) -> list[str]:
        names = (" ".join(filter(None, map(row.cell, person))) for person in self.people)
        return [name for name in names if name]


def name_columns(header: Header) -> NameColumns:
    found = {key: list(header.columns.get(key, ())) for key in NAME_COLUMNS}
    if found["last"] and not found["first"]:  # "Name, Surname"
        found["first"], found["name"] = found["name"], []
    if found["first"] and not found["last"] and len(found["name"]) == 1:  # "First name, Name"
        found["last"], found["name"] = found["name"], []
    # "Name" is a player, unless another column is: then it is what the entrant is called.
    players = _people(found["player"], found["first"], found["last"])
    if not players and len(found["partner"]) < 2:
        players, found["name"] = _people(found["name"], [], []), []
    partners = _people(found["partner"], found["partner first"], found["partner last"])
    people = players + partners + _people(found["third"], [], [])
    team = header.place("team")
    if team is None and found["name"]:
        team = header.place("name")
    if team is not None and not people:
        return NameColumns([[team]])
    return NameColumns(people, team)


def _people(whole: list[int], first: list[int], last: list[int]) -> list[list[int]]:
    if first and len(first) == len(last):
        return [list(pair) for pair in zip(first, last, strict=True)]
    if len(whole) == len(last) and not first:  # "Player, Surname"
        return [list(pair) for pair in zip(whole, last, strict=True)]
    if first and last:
        detail = "The columns of first and last names do not pair up. Give each player one of each."
        raise Malformed("unclear_columns", detail)
    return [[place] for place in whole or first or last]
