"""A sign-up sheet: who enters, with whom, and their seed and table."""

from collections import defaultdict
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.headerless import mostly
from meldhall_service.spreadsheets.headers import KnownHeadings
from meldhall_service.spreadsheets.labels import is_placeholder, says_no_partner
from meldhall_service.spreadsheets.name_columns import (
    NAME_COLUMNS,
    NAME_ROLES,
    NameColumns,
    find_name_columns,
    guess_name_role,
)
from meldhall_service.spreadsheets.names import (
    RepeatChecker,
    caseless_key,
    check_name,
    share_surname,
    split_names,
)
from meldhall_service.spreadsheets.numbers import is_blank, is_number
from meldhall_service.spreadsheets.rows import Row, quote
from meldhall_service.spreadsheets.selection import select_rows
from meldhall_service.spreadsheets.table import FileKind, Table, Upload

ROSTER_HEADER = ("seed", "name", "player 1", "player 2", "table")


def _infer(words: set[str], cells: list[str]) -> str | None:
    if words.isdisjoint(("last", "previous", "old")) and mostly(is_number, cells):
        if words & {"seed", "seeds", "seeded", "seeding"}:
            return "seed"
        if "table" in words and words & {"fixed", "stationary", "keeps", "home", "permanent"}:
            return "table"
    return guess_name_role(words, cells)


_SPELLINGS = KnownHeadings(
    {
        **NAME_COLUMNS,
        "seed": ["seeding", "seed #", "seed number"],
        "table": ["table #", "table number", "fixed table", "stationary table"],
    },
    NAME_COLUMNS,
)
ROSTER = FileKind("roster", _SPELLINGS, [*NAME_ROLES, "seed", "table"], _infer)


class RosterRow(Struct, frozen=True):
    row: int
    players: tuple[str, ...]
    name: str | None = None
    seed: int | None = None
    table: int | None = None


def read_roster(upload: Upload, size: int) -> tuple[Table, list[RosterRow]]:
    """Read a roster's rows that have nothing wrong. `size` is the players to an entrant."""
    table = Table(upload, ROSTER)
    columns = find_name_columns(table, size)
    seed_at, table_at = table.place("seed"), table.place("table")
    exported = table.header.cells == ROSTER_HEADER
    team_at = columns.team
    if size == 1 and not exported and team_at is not None:
        del table.roles[team_at]  # Beside an individual's name, it is the club that they come from.
        team_at = None
    if table.is_unclear:
        return table, []
    entries, rows = (
        [],
        {row.number: row for row in select_rows(table, columns.places, of_people=True)},
    )
    for row in rows.values():
        try:
            entry = RosterRow(
                row.number,
                _players(table, row, columns, size, exported=exported),
                check_name(row.cell(team_at).replace("\n", " ")) or None,
                _positive_number(table, row.cell(seed_at), "seed"),
                _positive_number(table, row.cell(table_at), "table"),
            )
        except Malformed as fault:
            table.fail(row.number, fault.detail)
        else:
            if columns.names(row) and not entry.players:
                table.skip(row, "A place that nobody has taken.")
            else:
                entries.append(entry)
    if size == 2:
        entries = _without_repeated_pairs(table, rows, _joined_by_team(table, entries))
    sound, repeats = [], RepeatChecker()
    for entry in entries:
        try:
            _check(entry, size, repeats)
            sound.append(entry)
        except Malformed as fault:
            table.fail(entry.row, fault.detail)
    table.check_not_empty(
        sound, "no_names", "There are no names to read. Put an entrant in each row."
    )
    return table, sound


def _players(
    table: Table, row: Row, columns: NameColumns, size: int, *, exported: bool
) -> tuple[str, ...]:
    cells = columns.names(row)
    if exported and len(cells) == size:  # A name of ours may have anything in it, even "&".
        return tuple(map(check_name, cells))
    players: list[str] = []
    for cell in cells:
        is_nobody = says_no_partner if players else is_placeholder
        first, *rest = [""] if is_nobody(cell) else split_names(cell) or [""]
        names = [first] * (not is_nobody(first)) + list(filterfalse(says_no_partner, rest))
        if (shared := share_surname(cell, names)) != names:
            table.notes.append(f"Row {row.number}: {quote(cell)} is read as {' & '.join(shared)}.")
        players += shared
    return tuple(players)


def _positive_number(table: Table, cell: str, noun: str) -> int | None:
    if is_blank(cell):
        return None
    number = table.number(cell[1:] if cell[0] == "#" and cell[1:].isdigit() else cell, noun)
    if number < 1:
        raise Malformed("bad_number", f"The {noun} is {number}. Count from 1, or leave it empty.")
    return number


def _merged(first: RosterRow, second: RosterRow) -> RosterRow | None:
    """One entrant's two rows as one, unless they disagree."""
    name, seed, table = (
        first.name or second.name,
        first.seed or second.seed,
        first.table or second.table,
    )
    if caseless_key(second.name or name or "") != caseless_key(name or ""):
        return None
    if (second.seed or seed, second.table or table) != (seed, table):
        return None
    return replace(first, name=name, seed=seed, table=table)


def _joined_by_team(table: Table, entries: list[RosterRow]) -> list[RosterRow]:
    """Join partners who have a row each, with their team's name in both."""
    teams = defaultdict(list)
    for entry in entries:
        if entry.name and len(entry.players) == 1:
            teams[caseless_key(entry.name)].append(entry)
    by_row = {entry.row: entry for entry in entries}
    for first, second in (team for team in teams.values() if len(team) == 2):
        if merged := _merged(first, second):
            by_row[first.row] = replace(merged, players=first.players + second.players)
            del by_row[second.row]
            table.notes.append(f"Rows {first.row} and {second.row} are one partnership.")
    return list(by_row.values())


def _without_repeated_pairs(
    table: Table, rows: dict[int, Row], entries: list[RosterRow]
) -> list[RosterRow]:
    """Merge the rows of partners who both signed up, perhaps one without naming the other."""
    by_row = {entry.row: entry for entry in entries}
    first_rows: dict[frozenset[str], int] = {}
    for entry in sorted(entries, key=lambda each: -len(each.players)):
        names = frozenset(map(caseless_key, entry.players))
        first = first_rows.get(names)
        if first and (merged := _merged(by_row[first], entry)):
            by_row[first] = merged
            del by_row[entry.row]
            table.skip(rows[entry.row], f"The partnership is in row {first} too.")
        elif len(names) == 2:
            for key in (names, *(frozenset([name]) for name in names)):
                first_rows.setdefault(key, entry.row)
    return list(by_row.values())


def _check(entry: RosterRow, size: int, repeats: RepeatChecker) -> None:
    if len(names := entry.players) != size:
        if not names:
            detail = "This row has no player's name. Fill it in, or leave the row out."
        elif len(names) < size:
            detail = f"{quote(names[0])} has no partner. Add one, or leave the row out."
        else:
            entrant = "one player" if size == 1 else "one partnership"
            detail = f"This row has {len(names)} names. In this event, each row is {entrant}."
        raise Malformed("bad_players", detail)
    for player in entry.players:
        repeats.check_name(entry.row, player)
    if entry.name:
        repeats.check(entry.row, "team", entry.name, "Rename one of them.")
    if entry.seed:
        repeats.check(entry.row, "seed", str(entry.seed), "Change one, or leave it empty.")
