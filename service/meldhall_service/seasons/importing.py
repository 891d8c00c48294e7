"""Bringing a season's earlier nights in from the old spreadsheet, all or nothing."""

import asyncio
import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec
from msgspec import Struct

from meldhall_engine.refusals import Conflict, Invalid, Refusal
from meldhall_engine.season.imported_night import USABLE_FIGURES, Figures, ImportedNight
from meldhall_engine.season.night import PersonOf, Team, sorted_team
from meldhall_engine.season.terms import MOST_NIGHTS
from meldhall_engine.text.notation import code_in_words
from meldhall_service.accounts import merges, players
from meldhall_service.accounts.name_matching import KnownPlayers, known_players, name_key
from meldhall_service.imports import saved_choices
from meldhall_service.imports.name_resolver import MOST_OFFERED, NameResolver
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.seasons import hosting, nights
from meldhall_service.seasons.grid_sheet import GRID, NIGHT, GridNight, GridRow, read_grid
from meldhall_service.seasons.hosting import Season
from meldhall_service.seasons.night_headings import possible_dates
from meldhall_service.seasons.nights import Night, SeasonNights
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.spreadsheets.headers import words_of
from meldhall_service.spreadsheets.reading import NotImported, Question, Reading, column_letter
from meldhall_service.spreadsheets.rows import RowError, quote
from meldhall_service.spreadsheets.table import IGNORE, Upload
from meldhall_service.store.database import Write, run_writes
from meldhall_service.store.ids import new_id
from meldhall_service.store.texts import ERASED

_SAVE = """
    INSERT INTO imported_nights (id, season, name, date, players, night)
    VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE
    SET (name, date, players, night)
        = (excluded.name, excluded.date, excluded.players, excluded.night)
"""
_ARRANGE = """
    UPDATE imported_nights SET place = array_position($2::text[], id::text) WHERE season = $1
"""
_COUNT_AN_IMPORT = """
    UPDATE seasons SET imports = imports + 1 WHERE id = $1 AND imports = $2 RETURNING true
"""
_REREADS = 4


class NightRead(Struct):
    """A night that was imported before is `corrected` or `unchanged`, and is never added twice.

    `taken_out` names those who had a figure for it, and have none in this sheet.
    """

    column: str
    name: str
    date: dt.date | None
    entrants: int
    change: Literal["added", "corrected", "unchanged"]
    taken_out: list[str] = []


class RowRead(Struct):
    """`names` are the players' own. `figures` are in the order of the nights."""

    row: int
    names: list[str]
    figures: list[int | float | None]


class NightsImport(Struct, kw_only=True):
    imported: bool
    figures: Figures
    nights: list[NightRead]
    rows: list[RowRead]
    new_players: list[str]
    errors: list[RowError]
    questions: list[Question]
    reading: Reading


async def import_nights(
    ctx: AppContext,
    caller: Caller,
    season_id: str,
    data: bytes,
    choices: Choices,
    figures: Figures | None,
    *,
    preview: bool,
) -> NightsImport:
    """Import a grid of nights into a season, or with `preview` only report on it."""
    season = await hosting.get_as_director(ctx, caller, season_id)
    figures = _usable(season, figures)
    upload = await saved_choices.upload_with_saved_choices(ctx, caller, GRID, data, choices)
    # If another import gets in first, as when a file is sent twice at once, this one is reread.
    for _ in range(_REREADS):
        imports = await ctx.db.fetchval("SELECT imports FROM seasons WHERE id = $1", season.id)
        merged, known = await merges.load(ctx.db), await known_players(ctx, with_bots=False)
        stored = await nights.load(ctx, season, merged.person)
        plan = await asyncio.to_thread(_Plan, season, stored, merged.person, known, upload, figures)
        table = plan.table
        if preview:
            return plan.report(imported=False)
        if table.errors or table.questions:
            raise NotImported(table.faults(), table.questions, table.reading())
        async with ctx.db.acquire() as connection, connection.transaction():
            if not await connection.fetchval(_COUNT_AN_IMPORT, season.id, imports):
                continue
            await run_writes(connection, plan.writes)
            await connection.execute(_ARRANGE, season.id, plan.order)
        await saved_choices.save(ctx, caller, GRID, table.key, table.kept)
        return plan.report(imported=True)
    raise Conflict("changed", "Other files were being imported meanwhile. Send this again.")


def _usable(season: Season, figures: Figures | None) -> Figures:
    """Places and points run opposite ways, so which of them a sheet has is never guessed."""
    usable = USABLE_FIGURES[season.rank_by]
    if figures is None and not usable[1:]:
        return usable[0]
    if figures is None or figures not in usable:
        raise Invalid(
            "wrong_figures",
            f"This season is ranked by {code_in_words(season.rank_by)}."
            f" Say that the sheet's `figures` are {' or '.join(usable)}.",
        )
    return figures


class _Plan:
    """The nights of a sheet, with whom each name means and which nights the season has already."""

    def __init__(
        self,
        season: Season,
        stored: SeasonNights,
        person_of: PersonOf,
        known: KnownPlayers,
        upload: Upload,
        figures: Figures,
    ) -> None:
        self._season, self._stored, self._known, self._figures = season, stored, known, figures
        self.table, self._nights, rows = read_grid(upload, figures, season.best)
        self._person_of = person_of
        self.writes: list[Write] = []
        # By night, each team's figure as the club wrote it.
        self._written = {
            id_: {sorted_team(map(person_of, team)): figure for team, figure in night.rows}
            for id_, night in stored.imported.items()
        }
        self._people = NameResolver(
            self.table,
            known,
            ((row.row, row.names) for row in rows),
            add=self._add_person,
            prefer={each.team[0] for night in stored.scores.values() for each in night.players},
            once_each=all(len(row.names) == 1 for row in rows),
        )
        self._recognise_the_erased(rows)
        self._teams = self._identify(rows)
        self._ids: list[str] = []
        self._read = [self._plan_night(night) for night in self._nights]
        added = sum(night.change == "added" for night in self._read)
        if len(stored.imported) + added > MOST_NIGHTS:
            raise Invalid("too_many_nights", f"A season takes {MOST_NIGHTS:,} imported nights.")

    @property
    def order(self) -> list[str]:
        """Every imported night's id. The sheet's go last, or where the first of them was before."""
        before = list(self._stored.imported)
        at = next((n for n, id_ in enumerate(before) if id_ in self._ids), len(before))
        return [*before[:at], *self._ids, *(id_ for id_ in before[at:] if id_ not in self._ids)]

    def report(self, *, imported: bool) -> NightsImport:
        names, table = self._known.names | self._people.new, self.table
        rows = [
            RowRead(
                row.row,
                [names.get(id_, ERASED) for id_ in ids],
                [row.figures.get(night.place) for night in self._nights],
            )
            for row, ids in self._teams
        ]
        return NightsImport(
            imported=imported,
            figures=self._figures,
            nights=self._read,
            rows=rows,
            new_players=list(self._people.new.values()),
            errors=table.faults(),
            questions=table.questions,
            reading=table.reading(),
        )

    def _add_person(self, name: str) -> str:
        id_, write = players.prepare_new_person(name)
        self.writes.append(write)
        return id_

    def _recognise_the_erased(self, rows: Iterable[GridRow]) -> None:
        """Know an erased player by their figures, so that the old sheet does not revive them."""
        theirs: dict[Team, dict[int, float]] = defaultdict(dict)
        for night in self._nights:
            if earlier := self._headed_alike(night):
                for team, figure in self._written[earlier.id].items():
                    if not all(map(self._known.names.__contains__, team)):
                        theirs[team][night.place] = figure
        for row in rows if theirs else ():
            ids = {name: self._people.known_id(name) for name in row.names}
            strangers = [name for name, id_ in ids.items() if id_ is None]
            for team, figures in theirs.items():
                erased = [id_ for id_ in team if id_ not in ids.values()]
                if len(erased) == len(strangers) and figures.items() <= row.figures.items():
                    self._people.erased |= dict(zip(map(name_key, strangers), erased, strict=True))
                    del theirs[team]
                    break

    def _identify(self, rows: Iterable[GridRow]) -> list[tuple[GridRow, list[str]]]:
        teams, first_seen = [], dict[tuple[str, int], int]()
        for row in rows:
            try:
                ids = list(map(self._people.id_of, row.names))
                for id_, name in zip(ids, row.names, strict=True):
                    for place in row.figures:
                        if earlier := first_seen.get((id_, place)):
                            night = self.table.describe(place)
                            detail = f"{quote(name)} has a figure in column {night} already"
                            raise Invalid("repeated", f"{detail}, in row {earlier}.")
                        first_seen[id_, place] = row.row
                teams.append((row, ids))
            except Refusal as refusal:
                if not any(row.row in question.rows for question in self.table.questions):
                    self.table.fail(row.row, refusal.detail)
        return teams

    def _plan_night(self, night: GridNight) -> NightRead:
        written = {
            sorted_team(ids): row.figures[night.place]
            for row, ids in self._teams
            if night.place in row.figures
        }
        self._ask_if_played_here(night, written)
        earlier = self._imported_before(night, written)
        id_ = earlier.id if earlier else new_id("n")
        self._ids.append(id_)
        kept = ImportedNight(self._figures, self._by_record(night, earlier))
        body = msgspec.json.encode(kept).decode()
        date = night.date or (earlier.date if earlier else None)
        row = (id_, self._season.id, night.name, date, kept.players, body)
        self.writes.append(Write(_SAVE, row))
        read = NightRead(column_letter(night.place), night.name, date, len(written), "added")
        if earlier:
            same = (self._stored.imported[id_].figures, self._written[id_]) == (
                self._figures,
                written,
            )
            read.change = "unchanged" if same else "corrected"
            here = {player for team in written for player in team}
            gone = (player for team in self._written[id_] for player in team if player not in here)
            read.taken_out = sorted(self._known.names.get(player, ERASED) for player in gone)
            self._ask_before_replacing(night, written, earlier, read.taken_out)
        return read

    def _by_record(self, night: GridNight, earlier: Night | None) -> tuple[tuple[Team, float], ...]:
        """Give each figure to the record that had it or is named, so that a merge can be undone."""
        before = self._stored.imported[earlier.id].players if earlier else []
        had = {self._person_of(record): record for record in before}

        def record(name: str, id_: str) -> str:
            return had.get(id_) or self._known.record_meant(name, id_)

        return tuple(
            (sorted_team(map(record, row.names, ids)), row.figures[night.place])
            for row, ids in self._teams
            if night.place in row.figures
        )

    def _headed_alike(self, night: GridNight) -> Night | None:
        alike = (each for each in self._stored.listed if each.imported)
        return next((each for each in alike if words_of(each.name) == words_of(night.name)), None)

    def _imported_before(self, night: GridNight, written: Mapping[Team, float]) -> Night | None:
        """Find the night by its heading; or else by its date or its scores, if that has changed."""
        earlier = self._headed_alike(night)
        if earlier is None:
            headings = {tuple(words_of(each.name)) for each in self._nights}
            for each in self._stored.listed:
                if each.imported and each.id not in self._ids:
                    is_free = tuple(words_of(each.name)) not in headings
                    same_day = night.date and night.date == each.date
                    if is_free and (same_day or self._same_scores(written, self._written[each.id])):
                        return each
        return earlier

    def _ask_before_replacing(
        self, night: GridNight, written: Mapping[Team, float], earlier: Night, taken_out: list[str]
    ) -> None:
        table, column = self.table, self.table.describe(night.place)
        if table.errors or table.questions or night.place in table.named:
            return
        is_comparable = self._stored.imported[earlier.id].figures == self._figures
        is_other = is_comparable and not _mostly_equal(written, self._written[earlier.id])
        if is_other and self._headed_alike(night):
            doubt = (
                f"Most of column {column} differs from the night of that name which was imported"
                " before. If it is another night, give it another heading."
            )
        elif taken_out:
            names = ", ".join(taken_out[:MOST_OFFERED]) + " and others" * bool(
                taken_out[MOST_OFFERED:]
            )
            doubt = f"Column {column} has no figure for {names}, who would lose that night."
        else:
            return
        answers = [
            table.naming("Put it in place of that night", {night.place: NIGHT}),
            table.naming("Leave the column out", {night.place: IGNORE}),
        ]
        table.ask("columns", doubt, answers)

    def _ask_if_played_here(self, night: GridNight, written: Mapping[Team, float]) -> None:
        """A club may have kept its spreadsheet going for a while, and no night counts twice."""
        table, unit = self.table, self._stored.unit
        for each in self._stored.listed if night.place not in table.named else ():
            if each.imported or each.date is None or each.status == "cancelled":
                continue
            scores = self._stored.scores.get(each.id)
            teams = (*scores.players, *scores.partnerships) if scores else ()
            points = {score.team: (score.points or 0) / unit for score in teams}
            dates = {night.date} if night.date else possible_dates(night.name, each.date.year)
            if each.date in dates or self._same_scores(written, points):
                table.ask(
                    "columns",
                    f"Column {table.describe(night.place)} looks like {quote(each.name)} of"
                    f" {each.date}, which is in the season already. Is it the same night?",
                    [
                        table.naming("Yes: leave the column out", {night.place: IGNORE}),
                        table.naming("No: it is another night", {night.place: NIGHT}),
                    ],
                )
                return

    def _same_scores(self, ours: Mapping[Team, float], theirs: Mapping[Team, float]) -> bool:
        """Wins and places are too few to tell one night from another."""
        is_telling = self._figures == "points" and len(ours.items() & theirs.items()) > 1
        return is_telling and _mostly_equal(ours, theirs)


def _mostly_equal(ours: Mapping[Team, float], theirs: Mapping[Team, float]) -> bool:
    return 2 * len(ours.items() & theirs.items()) >= max(len(ours), len(theirs))
