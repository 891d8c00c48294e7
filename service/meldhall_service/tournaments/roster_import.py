"""Entering everybody on a sign-up sheet at once."""

import asyncio

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.refusals import Conflict, Refusal
from meldhall_engine.tournament import Enter, Entrant, Tournament, decide, evolve
from meldhall_engine.tournament.entrants.entries import check_entry
from meldhall_engine.tournament.events import EntrantAdded, PresenceSet
from meldhall_service.accounts import players
from meldhall_service.accounts.name_matching import KnownPlayers
from meldhall_service.imports import saved_choices
from meldhall_service.imports.name_resolver import NameResolver
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.choices import Choices, parse_row_ranges
from meldhall_service.spreadsheets.reading import NotImported, Question, Reading
from meldhall_service.spreadsheets.roster import ROSTER, RosterRow, read_roster
from meldhall_service.spreadsheets.rows import RowError
from meldhall_service.spreadsheets.table import Upload
from meldhall_service.store.database import Write
from meldhall_service.tournaments.directing import execute, load_as_director
from meldhall_service.tournaments.entries import new_entrant
from meldhall_service.tournaments.entry_by_name import known_players_for
from meldhall_service.tournaments.names import with_names

_REREADS = 4


class RosterPlayer(Struct):
    """A `new` player has no `id` in a preview. `similar` are known names that may be meant."""

    name: str
    id: str | None
    new: bool
    similar: list[str]


class RosterEntry(Struct, kw_only=True):
    """A row that was `already_entered` is left as it is, so a longer list can be sent again.

    An entrant who had withdrawn or was absent `returns`. But a list that is being sent again does
    not bring back one who `has_left`, unless `keep` names the row.
    """

    row: int
    players: list[RosterPlayer]
    name: str | None
    seed: int | None
    table: int | None
    entrant: str | None = None
    already_entered: bool = False
    returns: bool = False
    has_left: bool = False


class RosterImport(Struct):
    imported: bool
    rows: list[RosterEntry]
    errors: list[RowError]
    questions: list[Question]
    reading: Reading


class _Plan:
    """The entries that a sheet asks for, each checked against the field and the rows above it."""

    def __init__(self, tournament: Tournament, known: KnownPlayers, upload: Upload) -> None:
        self._tournament, self._known = tournament, known
        self.entrants: list[Entrant] = []
        self.writes: list[Write] = []
        self.rows: list[RosterEntry] = []
        self.table, rows = read_roster(upload, tournament.setup.entrant_size)
        self._people = NameResolver(
            self.table,
            known,
            ((row.row, row.players) for row in rows),
            add=self._add_person,
            prefer=tournament.entered,
            once_each=True,
        )
        self._playing = {
            frozenset(each.players): id_
            for id_, each in tournament.entrants.items()
            if not tournament.is_away(id_)
        }
        self._is_sent_again = any(map(self._is_playing, rows))
        self._brought_back = parse_row_ranges(upload.choices.keep)
        for row in rows:
            try:
                self.rows.append(self._add(row))
            except Refusal as refusal:
                if not self._is_in_question(row):
                    names = known.names | self._people.new
                    self.table.fail(row.row, str(with_names(refusal.sentence, names)))
                if refusal.code == "full":
                    break

    def _add(self, row: RosterRow) -> RosterEntry:
        ids = tuple(map(self._people.id_of, row.players))
        entry = RosterEntry(
            row=row.row,
            players=list(map(self._player, ids)),
            name=row.name,
            seed=row.seed,
            table=row.table,
        )
        if earlier := self._playing.pop(frozenset(ids), None):
            return replace(entry, entrant=earlier, already_entered=True)
        if entrant := self._tournament.away_entrant(ids):
            if self._is_sent_again and row.row not in self._brought_back:
                return replace(entry, entrant=entrant.id, already_entered=True, has_left=True)
            self._tournament = evolve(self._tournament, PresenceSet(entrant.id, "present"))
            self.entrants.append(entrant)
            return replace(entry, entrant=entrant.id, returns=True)
        entrant, writes = new_entrant(ids, row.name, row.seed, row.table)
        check_entry(self._tournament, entrant)
        self._tournament = evolve(self._tournament, EntrantAdded(entrant))
        self.entrants.append(entrant)
        self.writes += writes
        return replace(entry, entrant=entrant.id)

    def _is_playing(self, row: RosterRow) -> bool:
        try:
            return frozenset(map(self._people.known_id, row.players)) in self._playing
        except Refusal:  # It is reported when the row's turn comes.
            return False

    def _is_in_question(self, row: RosterRow) -> bool:
        return any(q.topic == "name" and row.row in q.rows for q in self.table.questions)

    def _add_person(self, name: str) -> str:
        id_, write = players.prepare_new_person(name)
        self.writes.append(write)
        return id_

    def _player(self, id_: str) -> RosterPlayer:
        people = self._people
        return RosterPlayer(
            people.name_of(id_), id_, id_ in people.new, people.similar.get(id_, [])
        )


async def import_roster(
    ctx: AppContext,
    caller: Caller,
    tournament_id: str,
    data: bytes,
    choices: Choices,
    *,
    preview: bool,
) -> RosterImport:
    """Enter everybody on a sign-up sheet, or with `preview` only report on it.

    If the tournament changes while the file is read, as when it is sent twice, it is reread.
    """
    await load_as_director(ctx, caller, tournament_id)
    for _ in range(_REREADS):
        try:
            return await _import_once(ctx, caller, tournament_id, data, choices, preview)
        except Conflict as conflict:
            if conflict.code != "changed":
                raise
    return await _import_once(ctx, caller, tournament_id, data, choices, preview)


async def _import_once(
    ctx: AppContext,
    caller: Caller,
    tournament_id: str,
    data: bytes,
    choices: Choices,
    preview: bool,
) -> RosterImport:
    head = await ctx.tournaments.load_cached(tournament_id)
    tournament = head.state
    known = await known_players_for(ctx, tournament)
    upload = await saved_choices.upload_with_saved_choices(ctx, caller, ROSTER, data, choices)
    plan = await asyncio.to_thread(_Plan, tournament, known, upload)
    table, command = plan.table, Enter(tuple(plan.entrants))
    unsettled = table.errors or table.questions
    if preview:
        if plan.entrants and not unsettled:
            await asyncio.to_thread(decide, tournament, command)
        rows = list(map(_without_new_ids, plan.rows))
        return RosterImport(False, rows, table.faults(), table.questions, table.reading())
    if unsettled:
        raise NotImported(table.faults(), table.questions, table.reading())
    if plan.entrants:
        # Or a file sent twice at once would make two players of each new name.
        await execute(ctx, caller, tournament_id, command, *plan.writes, only_at=head.tip)
    await saved_choices.save(ctx, caller, ROSTER, table.key, table.kept)
    return RosterImport(True, plan.rows, [], [], table.reading())


def _without_new_ids(entry: RosterEntry) -> RosterEntry:
    if not (entry.already_entered or entry.returns):
        entry.entrant = None
    for person in entry.players:
        person.id = None if person.new else person.id
    return entry
