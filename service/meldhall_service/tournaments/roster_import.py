"""Entering everybody on a sign-up sheet at once."""

import asyncio

from msgspec import Struct

from meldhall_engine.refusals import Refusal
from meldhall_engine.tournament import Enter, Entrant, Tournament, decide, evolve
from meldhall_engine.tournament.events import EntrantAdded
from meldhall_engine.tournament.field import check_entry
from meldhall_service import players
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.name_matching import KnownPlayers, known_players
from meldhall_service.spreadsheets.roster import RosterRow, read_roster
from meldhall_service.spreadsheets.rows import BadRows, RowError
from meldhall_service.store.database import Write
from meldhall_service.tournaments.directing import directed, perform
from meldhall_service.tournaments.entries import new_entrant
from meldhall_service.tournaments.names import put_names


class RosterPlayer(Struct):
    """A `new` player has no `id` in a preview. `similar` are known names that may be meant."""

    name: str
    id: str | None
    new: bool
    similar: list[str]


class RosterEntry(Struct):
    """A row that was `already_entered` is left as it is, so a longer list can be sent again."""

    row: int
    players: list[RosterPlayer]
    name: str | None
    seed: int | None
    table: int | None
    entrant: str | None
    already_entered: bool


class RosterImport(Struct):
    imported: bool
    rows: list[RosterEntry]
    errors: list[RowError]


class _Plan:
    """The entries that a sheet asks for, each checked against the field and the rows above it."""

    def __init__(self, tournament: Tournament, known: KnownPlayers, data: bytes) -> None:
        self._tournament, self._known = tournament, known
        self._present = {frozenset(each.players): id_ for id_, each in tournament.entrants.items()}
        self.entrants: list[Entrant] = []
        self.writes: list[Write] = []
        self.rows: list[RosterEntry] = []
        roster = read_roster(data, tournament.setup.entrant_size)
        self.errors = roster.errors
        for row in roster.rows:
            try:
                self.rows.append(self._add(row))
            except Refusal as refusal:
                names = {} if refusal.code == "ambiguous_name" else known.names
                self.errors.append(RowError(row.row, put_names(refusal.detail, names)))
                if refusal.code == "full":
                    break
        self.errors.sort(key=lambda error: error.row)

    def _add(self, row: RosterRow) -> RosterEntry:
        people = [self._player(name) for name in row.players]
        ids = tuple(person.id or "" for person in people)
        if earlier := self._present.pop(frozenset(ids), None):
            return RosterEntry(row.row, people, row.name, row.seed, row.table, earlier, True)
        entrant, writes = new_entrant(ids, row.name, row.seed, row.table)
        check_entry(self._tournament, entrant)
        self._tournament = evolve(self._tournament, EntrantAdded(entrant))
        self.entrants.append(entrant)
        self.writes += writes
        return RosterEntry(row.row, people, row.name, row.seed, row.table, entrant.id, False)

    def _player(self, name: str) -> RosterPlayer:
        if id_ := self._known.find(name, prefer=self._tournament.entered):
            return RosterPlayer(self._known.names[id_], id_, False, [])
        id_, write = players.add_person(name)
        self.writes.append(write)
        return RosterPlayer(name, id_, True, self._known.like(name))


async def import_roster(
    hall: Hall, caller: Caller, tournament_id: str, data: bytes, *, preview: bool
) -> RosterImport:
    await directed(hall, caller, tournament_id)
    head = await hall.tournaments.recall(tournament_id)
    tournament = head.state
    known = await known_players(hall, with_bots=tournament.setup.play == "online")
    plan = await asyncio.to_thread(_Plan, tournament, known, data)
    command = Enter(tuple(plan.entrants))
    if preview:
        if plan.entrants and not plan.errors:
            await asyncio.to_thread(decide, tournament, command)
        return RosterImport(False, list(map(_without_new_ids, plan.rows)), plan.errors)
    if plan.errors:
        raise BadRows(plan.errors)
    if plan.entrants:
        # Or a file sent twice at once would make two players of each new name.
        await perform(hall, caller, tournament_id, command, *plan.writes, only_at=head.tip)
    return RosterImport(True, plan.rows, [])


def _without_new_ids(entry: RosterEntry) -> RosterEntry:
    if not entry.already_entered:
        entry.entrant = None
    for person in entry.players:
        person.id = None if person.new else person.id
    return entry
