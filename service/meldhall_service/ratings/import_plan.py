"""What a file of past results would change in a pool. Nothing here touches the database."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.chain import encode_body
from meldhall_engine.rating.model import DAY
from meldhall_engine.refusals import Malformed, Refusal
from meldhall_service.ids import new_id
from meldhall_service.name_matching import KnownPlayers, name_key
from meldhall_service.ratings.dates import DateOrder
from meldhall_service.ratings.reconciling import ImportAction, reconcile
from meldhall_service.ratings.rows import result_lines, results_decoder
from meldhall_service.ratings.sheet import SAME_PLAYER, PastGame, read_games
from meldhall_service.spreadsheets.names import has_letter
from meldhall_service.spreadsheets.rows import RowError, quote
from meldhall_service.texts import clean_name

MOST_ERRORS = 1000


class ImportTerms(NamedTuple):
    pool: str
    action: ImportAction
    target: int
    dates: DateOrder | None


class NewName(Struct):
    """`similar` are other names that may be meant. There is no `id` in a preview."""

    name: str
    id: str | None
    games: int
    similar: list[str]


class ResultsImport(Struct, kw_only=True):
    """How many games the file adds, corrects, voids, or has just as the pool does.

    `unscored` of them have no score. Margins are read as shares of `target`.
    """

    imported: bool = False
    added: int
    corrected: int
    voided: int
    unchanged: int
    unscored: int
    target: int
    first_date: date | None
    last_date: date | None
    new_players: list[NewName]
    errors: list[RowError]


class Plan(NamedTuple):
    report: ResultsImport
    # The results to store: as JSON for the log, and as rows in the place of those `replaced`.
    body: bytes
    lines: bytes
    replaced: str
    since: int | None


def plan(data: bytes, terms: ImportTerms, names: dict[str, str], earlier: bytes, now: int) -> Plan:
    """`earlier` are the results that the pool has imported before."""
    sheet, imported = read_games(data, terms.dates), results_decoder.decode_lines(earlier)
    people = _People(KnownPlayers(names), {p for r in imported for side in r.sides for p in side})
    games, errors = [], sheet.errors
    for game in sheet.games:
        try:
            if game.day > now // DAY + 1:
                raise Malformed("bad_date", f"{game.played.date()} has not come yet.")
            games.append(people.seat(game))
        except Refusal as refusal:
            errors.append(RowError(game.row, refusal.detail))
    days = {game.day for game in games}
    changes = reconcile(
        games, [r for r in imported if r.at // DAY in days], terms.action, terms.target
    )
    results = [*changes.added, *changes.corrected, *changes.voided]
    report = ResultsImport(
        added=len(changes.added),
        corrected=len(changes.corrected),
        voided=len(changes.voided),
        unchanged=changes.unchanged,
        unscored=sum(not game.scores for game in games),
        target=terms.target,
        first_date=games[0].played.date() if games else None,
        last_date=games[-1].played.date() if games else None,
        new_players=[] if terms.action == "void" else people.newcomers(),
        errors=sorted(errors + changes.errors, key=lambda error: error.row)[:MOST_ERRORS],
    )
    return Plan(
        report,
        encode_body(results),
        result_lines(terms.pool, results),
        ",".join(result.id for result in results if result.revision > 1),
        min((result.at for result in results), default=None),
    )


class _People:
    def __init__(self, known: KnownPlayers, in_the_pool: set[str]) -> None:
        self._known, self._in_the_pool = known, in_the_pool
        self._ids: dict[str, str] = {}
        self._new: dict[str, tuple[str, str]] = {}
        self._games: Counter[str] = Counter()

    def seat(self, game: PastGame) -> PastGame:
        """The game with ids in the place of names."""
        sides = tuple(tuple(map(self._id, side)) for side in game.sides)
        if len({*sides[0], *sides[1]}) < 4:
            raise Malformed("repeated", SAME_PLAYER)
        self._games.update(sides[0] + sides[1])
        return replace(game, sides=sides)

    def newcomers(self) -> list[NewName]:
        everybody = KnownPlayers(self._known.names | dict(self._new.values()))
        return [
            NewName(name, id_, self._games[id_], [n for n in everybody.like(name) if n != name])
            for id_, name in self._new.values()
        ]

    def _id(self, name: str) -> str:
        if name not in self._ids:
            self._ids[name] = self._known.find(name, self._in_the_pool) or self._newcomer(name)
        return self._ids[name]

    def _newcomer(self, name: str) -> str:
        if not has_letter(name):
            raise Malformed("bad_name", f"{quote(name)} is not a name. Is it in the wrong column?")
        return self._new.setdefault(name_key(name), (new_id("p"), clean_name(name)))[0]
