"""A sign-up sheet: who enters, with whom, and their seed and table."""

from msgspec import Struct

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.cells import read_rows
from meldhall_service.spreadsheets.headerless import below_titles, guess_columns
from meldhall_service.spreadsheets.headers import Header, Spellings, body, find_header, fold
from meldhall_service.spreadsheets.name_columns import NAME_COLUMNS, NameColumns, name_columns
from meldhall_service.spreadsheets.names import Repeats, check_name, split_names
from meldhall_service.spreadsheets.numbers import is_blank, whole_number
from meldhall_service.spreadsheets.rows import Row, RowError, quote

ROSTER_HEADER = ("seed", "name", "player 1", "player 2", "table")

_SPELLINGS = Spellings(
    {
        **NAME_COLUMNS,
        "seed": ["seed", "seeding", "seed #", "seed number"],
        "table": ["table", "table #", "table number", "fixed table", "stationary table"],
    },
    needed=NAME_COLUMNS,
)


class RosterRow(Struct, frozen=True):
    row: int
    players: tuple[str, ...]
    name: str | None = None
    seed: int | None = None
    table: int | None = None


class Roster(Struct, frozen=True):
    rows: list[RosterRow]
    """Only those with nothing wrong."""
    errors: list[RowError]


def read_roster(data: bytes, size: int) -> Roster:
    """`size` is the players to an entrant. A fault of the whole file raises `Malformed`."""
    rows = read_rows(data, _SPELLINGS)
    if header := find_header(rows, _SPELLINGS):
        header = _past_a_title(header, rows)
        columns = name_columns(header)
    else:
        rows = below_titles(rows)
        header, columns = Header(Row(0, ()), {}), guess_columns(rows, size)
    seed_at, table_at = header.place("seed"), header.place("table")
    exported = header.row.cells == ROSTER_HEADER
    # Beside an individual's name, a team is the club that they come from.
    team_at = columns.team if size > 1 or exported else None
    rows, errors = body(rows, header, columns.places)
    entries, repeats = [], Repeats()
    for row in rows:
        if row.is_only_numbered:
            continue
        try:
            entry = RosterRow(
                row.number,
                _players(row, columns, size, exported=exported),
                check_name(row.cell(team_at).replace("\n", " ")) or None,
                _from_one(row.cell(seed_at), "seed"),
                _from_one(row.cell(table_at), "table"),
            )
            _check_repeats(entry, repeats)
            entries.append(entry)
        except Malformed as fault:
            errors.append(RowError(row.number, fault.detail))
    if not columns.people or not (entries or errors):
        raise Malformed("no_names", "There are no names in this file. Put one entrant in each row.")
    return Roster(entries, sorted(errors, key=lambda error: error.row))


def _past_a_title(header: Header, rows: list[Row]) -> Header:
    """A list may be titled "Players" and then headed "Name"."""
    below = [row for row in rows if row.number > header.row.number][:1]
    if below and fold("".join(below[0].cells)) in ("name", "names", "player", "team"):
        return find_header(below, _SPELLINGS) or header
    return header


def _players(row: Row, columns: NameColumns, size: int, *, exported: bool) -> tuple[str, ...]:
    cells = columns.names(row)
    if exported and len(cells) == size:  # A name of ours may have anything in it, even "&".
        return tuple(map(check_name, cells))
    names = [name for cell in cells if not is_blank(cell) for name in split_names(cell)]
    if len(names) == size:
        return tuple(names)
    if not names:
        detail = "This row has no player's name. Fill it in, or delete the row."
    elif len(names) < size:
        detail = f"{quote(names[0])} has no partner. Add one, after & or in a Partner column."
    else:
        entrant = "one player" if size == 1 else "one partnership"
        detail = f"This row has {len(names)} names. In this event, each row is {entrant}."
    raise Malformed("bad_players", detail)


def _from_one(cell: str, noun: str) -> int | None:
    if is_blank(cell):
        return None
    number = whole_number(cell[1:] if cell[0] == "#" and cell[1:].isdigit() else cell, noun)
    if number < 1:
        raise Malformed("bad_number", f"The {noun} is {number}. Count from 1, or leave it empty.")
    return number


def _check_repeats(entry: RosterRow, repeats: Repeats) -> None:
    for player in entry.players:
        repeats.check_name(entry.row, player)
    if entry.name:
        repeats.check(entry.row, "team", entry.name, "Rename one of them.")
    if entry.seed:
        repeats.check(entry.row, "seed", str(entry.seed), "Change one, or leave it empty.")
