"""Which columns of a sheet hold its players, and which their team's name."""

from msgspec import Struct

from meldhall_service.spreadsheets.headerless import mostly
from meldhall_service.spreadsheets.names import could_be_a_name, joins_names
from meldhall_service.spreadsheets.rows import Row
from meldhall_service.spreadsheets.table import Table

_FIRST = ("first name", "first", "given name", "forename", "vorname", "prénom")
_LAST = ("last name", "last", "surname", "family name", "nachname", "nom")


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
    "name": [
        *("full name", "your name", "entrant", "participant", "member name", "who"),
        *("first and last name", "last name, first name"),
    ],
    "team": ["teams", "team name", "pair", "pairs", "partnership", "partnerships"],
    "player": [
        *_ONE,
        *(f"{each} name" for each in _ONE),
        *("players", "names", "player names", "partners", "members", "team members"),
        *("entrants", "participants", "captain", "team captain", "attendee", "attendees"),
    ],
    "first name": [*_FIRST, *_parts(_FIRST, _ONE, 1)],
    "last name": [*_LAST, *_parts(_LAST, _ONE, 1)],
    "partner": [*_TWO, *(f"{each} name" for each in _TWO), "playing with", "who is your partner"],
    "partner's first name": _parts(_FIRST, _TWO, 2),
    "partner's last name": _parts(_LAST, _TWO, 2),
    "third player": _numbered(3, "three", "c", "third"),
}
NAME_ROLES = [role for role in NAME_COLUMNS if role not in ("name", "third player")]

_OF_SOMETHING_ELSE = {
    *("email", "mail", "phone", "address", "contact", "emergency", "user", "file", "nick", "club"),
    *("event", "tournament", "league", "town", "city", "street", "middle", "spouse", "parent"),
    *("previous", "year", "sub", "substitute", "opponent", "opponents"),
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


def guess_name_role(words: set[str], cells: list[str]) -> str | None:
    """Guess a name column's role from a heading such as "Name, as it should be on your badge"."""
    if words.isdisjoint(("name", "names", "who")) or not words.isdisjoint(_OF_SOMETHING_ELSE):
        return None
    if not mostly(could_be_a_name, cells):
        return None
    partner = not words.isdisjoint(("partner", "partners", "teammate", "with"))
    if len(part := words & {"first", "last"}) == 1:
        return f"partner's {min(part)} name" if partner else f"{min(part)} name"
    return "partner" if partner else "team" if "team" in words else "name"


def find_name_columns(table: Table, size: int) -> NameColumns:
    """Find the columns of names, and leave each with its final role in the table."""
    found = {role: table.places(role) for role in NAME_COLUMNS}
    if found["player"] or found["last name"]:
        found["name"] = [place for place in found["name"] if place not in table.inferred]
    if found["last name"] and not found["first name"]:  # "Name, Surname"
        whole = "name" if found["name"] else "player"
        if len(found[whole]) == len(found["last name"]):
            found["first name"], found[whole] = found[whole], []
    if found["first name"] and not found["last name"] and len(found["name"]) == 1:
        found["last name"], found["name"] = found["name"], []
    first, last = "partner's first name", "partner's last name"
    if not found[first] and len(found["partner"]) == len(found[last]):
        found[first], found["partner"] = found["partner"], []
    # "Name" is a player, unless another column is: then it is what the entrant is called.
    if not (found["player"] or found["first name"] or found["last name"] or found["partner"][1:]):
        found["player"] = found["name"]
    elif not found["team"]:
        found["team"] = found["name"]
    found["name"] = []
    table.roles = {place: role for place, role in table.roles.items() if role not in found}
    table.roles |= {place: role for role, places in found.items() for place in places}

    people = [
        *_people(table, "player", "first name", "last name"),
        *_people(table, "partner", "partner's first name", "partner's last name"),
        *([place] for place in found["third player"]),
    ]
    team = table.place("team")
    if people:
        return NameColumns(people, team)
    places = [team] if team is not None else _guess_from_cells(table, size)
    table.roles |= dict(zip(places, ("player", "partner"), strict=False))
    return NameColumns([[place] for place in places])


def _people(table: Table, *roles: str) -> list[list[int]]:
    whole, first, last = map(table.places, roles)
    if first and len(first) == len(last):
        people = [list(pair) for pair in zip(first, last, strict=True)]
    else:
        people = [[place] for place in whole or first or last]
        if first and last:
            detail = "The columns of first and last names do not pair up. Say which is whose."
            table.ask_about_columns(detail)
            return people
    for place in {*whole, *first, *last}.difference(*people):
        del table.roles[place]
    return people


def _guess_from_cells(table: Table, size: int) -> list[int]:
    """Find columns of names that have no heading, or ask if there is more than one way."""
    # A title above a bare list is not a column of names.
    rows = [row for row in table.below[:200] if row.filled[1:]] or table.below[:200]
    if 2 * len(rows) < len(table.below[:200]):
        rows = table.below[:200]
    columns = {place: [row.cell(place) for row in rows] for place in table.unread()}
    places = [place for place, cells in columns.items() if mostly(could_be_a_name, cells)]
    joined = any(mostly(joins_names, columns[place]) for place in places)
    # Under headings of its own, a second column of words may be a town as well as a partner.
    most = 1 if joined or table.header.cells else size
    if places and len(places) <= most:
        return places
    answers = [table.naming(table.describe(place), {place: "player"}) for place in places[:10]]
    if len(places) == 2 and not joined:
        both = " and ".join(map(table.describe, places))
        for label, roles in (
            ("first and last names", ("first name", "last name")),
            ("last and first names", ("last name", "first name")),
            ("partners", ("player", "partner")),
        )[: size + 1]:
            answers.append(
                table.naming(f"{both} are {label}", dict(zip(places, roles, strict=True)))
            )
    table.ask_about_columns("Which column holds the players' names?", answers)
    return []
