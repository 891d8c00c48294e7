"""What a file of past results would change in a pool. Nothing here touches the database.

A game is known by its date and its two sides, so a file can be sent again, longer or reordered.
"""

from collections import Counter, defaultdict
from datetime import date
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.chain import encode_body
from meldhall_engine.rating.model import DAY
from meldhall_engine.rating.pairings import subject_of
from meldhall_engine.refusals import Malformed, Refusal
from meldhall_engine.results import Result
from meldhall_service.ids import new_id
from meldhall_service.name_matching import KnownPlayers, name_key
from meldhall_service.ratings.dates import DateOrder
from meldhall_service.ratings.rows import IMPORTED, result_lines, results_decoder
from meldhall_service.ratings.sheet import SAME_PLAYER, PastGame, read_games
from meldhall_service.spreadsheets.names import has_letter
from meldhall_service.spreadsheets.rows import RowError, quote
from meldhall_service.texts import clean_name

ImportAction = Literal["add", "correct", "void"]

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
    added: int = 0
    corrected: int = 0
    voided: int = 0
    unchanged: int = 0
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
    report = ResultsImport(
        unscored=sum(not game.scores for game in games),
        target=terms.target,
        first_date=games[0].played.date() if games else None,
        last_date=games[-1].played.date() if games else None,
        new_players=[] if terms.action == "void" else people.newcomers(),
        errors=errors,
    )
    days = {game.day for game in games}
    results = _changes(games, [r for r in imported if r.at // DAY in days], terms, report)
    report.errors = sorted(errors, key=lambda error: error.row)[:MOST_ERRORS]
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


def _table(result: Result) -> tuple[int, frozenset[str]]:
    return result.at // DAY, frozenset(map(subject_of, result.sides))


def _outcome(result: Result) -> tuple[object, ...]:
    """The same whichever side is written first."""
    sides = list(map(subject_of, result.sides))
    winners = None if result.winner is None else sides[result.winner]
    return winners, frozenset(zip(sides, result.scores, strict=False))


def _changes(
    games: list[PastGame], imported: list[Result], terms: ImportTerms, report: ResultsImport
) -> list[Result]:
    in_day = Counter(result.at // DAY for result in imported)
    alike: dict[object, list[Result]] = defaultdict(list)
    for result in reversed(imported):
        if not result.void:
            alike[_table(result), _outcome(result)].append(result)

    changes, unmatched = [], []
    for game in games:
        result = game.as_result(new_id(IMPORTED), terms.target)
        if not (same := alike.get((_table(result), _outcome(result)))):
            unmatched.append((game.row, result))
            continue
        old = same.pop()
        if terms.action == "void":
            report.voided += 1
            changes.append(replace(old, revision=old.revision + 1, void=True))
        elif terms.action == "correct" and old.span != result.span:
            report.corrected += 1
            changes.append(replace(old, revision=old.revision + 1, span=result.span))
        else:
            report.unchanged += 1

    unclaimed = defaultdict(list)
    for old in sorted((old for same in alike.values() for old in same), key=lambda old: -old.at):
        unclaimed[_table(old)].append(old)
    for row, result in unmatched:
        day, _ = table = _table(result)
        if terms.action == "void":
            report.errors.append(RowError(row, "The pool has no such imported game to void."))
        elif not unclaimed.get(table):
            report.added += 1
            changes.append(replace(result, at=result.at + in_day[day]))
            in_day[day] += 1
        elif terms.action == "correct":
            report.corrected += 1
            old = unclaimed[table].pop()
            changes.append(replace(result, id=old.id, revision=old.revision + 1, at=old.at))
        else:
            detail = (
                "These sides' game on this date was imported with another result. To replace it,"
                " import with the action `correct`. If both were played, put both in one file."
            )
            report.errors.append(RowError(row, detail))
    return changes
