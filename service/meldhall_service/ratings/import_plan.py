"""What a file of past results would change in a pool. Nothing here touches the database."""

from collections import Counter
from datetime import date
from functools import cache
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.chain import encode_body
from meldhall_engine.rating.model import DAY
from meldhall_engine.refusals import Malformed, Refusal
from meldhall_engine.scores.results import Result
from meldhall_service.accounts.merges import Merges
from meldhall_service.accounts.name_matching import KnownPlayers
from meldhall_service.imports.name_resolver import NameResolver
from meldhall_service.ratings.already_rated import skip_games_scored_here
from meldhall_service.ratings.erased_players import erased_ids_by_name, put_back_erased_ids
from meldhall_service.ratings.reconciling import ImportAction, reconcile
from meldhall_service.ratings.rows import as_merged, result_lines, results_decoder
from meldhall_service.ratings.sheet import SAME_PLAYER, PastGame, read_games
from meldhall_service.spreadsheets.choices import SavedChoices
from meldhall_service.spreadsheets.reading import Question, Reading
from meldhall_service.spreadsheets.rows import RowError
from meldhall_service.spreadsheets.table import Table, Upload
from meldhall_service.store.ids import new_id
from meldhall_service.store.texts import ERASED

MOST_SHOWN = 100


class ImportTerms(NamedTuple):
    pool: str
    action: ImportAction
    target: int


class StoredResults(NamedTuple):
    """What the server has already. Results are lines of JSON."""

    known: KnownPlayers
    merged: Merges
    erased: frozenset[str]
    imported: bytes
    """The pool's imported results, as they were logged."""
    live: bytes
    """Its other results."""
    elsewhere: bytes
    """Erased players' imported results in other pools."""


class NewName(Struct):
    """`similar` are other names that may be meant. There is no `id` in a preview."""

    name: str
    id: str | None
    games: int
    similar: list[str]


class GameRead(Struct):
    """`winner` is a place in `sides`, or null for a draw."""

    row: int
    date: date
    sides: list[list[str]]
    scores: tuple[int, ...]
    winner: int | None


class ResultsImport(Struct, kw_only=True):
    """How many games the file adds, corrects, voids, or has just as the pool does.

    `unscored` of them have no score. Margins are read as shares of `target`. `games` are the
    first 100, as they were read.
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
    games: list[GameRead]
    errors: list[RowError]
    questions: list[Question]
    reading: Reading


class ImportPlan(NamedTuple):
    """An import's report, with the rows and the event that would store it."""

    report: ResultsImport
    # The results to store: as JSON for the log, and as rows in the place of those `replaced`.
    body: bytes
    lines: bytes
    replaced: str
    since: int | None
    headings: str
    kept: SavedChoices


def plan_import(upload: Upload, terms: ImportTerms, stored: StoredResults, now: int) -> ImportPlan:
    """Read a file of results, and work out what it adds, corrects or voids."""
    table, read = read_games(upload, terms.target)
    logged = results_decoder.decode_lines(stored.imported)
    imported = [as_merged(result, stored.merged) for result in logged]
    people = NameResolver(
        table,
        stored.known,
        ((game.row, game.sides[0] + game.sides[1]) for game in read),
        add=lambda _: new_id("p"),
        prefer={player for result in imported for side in result.sides for player in side},
        once_each=False,
    )
    if stored.erased:
        everywhere = imported + results_decoder.decode_lines(stored.elsewhere)
        people.erased = erased_ids_by_name(read, everywhere, stored.erased, cache(people.known_id))
    games = _with_player_ids(table, people, read, now)
    days = {game.day for game in games}
    on_those_days = [result for result in imported if result.at // DAY in days]
    games = put_back_erased_ids(games, on_those_days, stored.erased)
    if terms.action != "void":
        live = results_decoder.decode_lines(stored.live)
        games = skip_games_scored_here(table, games, live, on_those_days)
    changes = reconcile(games, on_those_days, terms.action, terms.target)
    if not table.questions:  # An answer may make a game another game.
        table.errors += changes.errors
    results = [*changes.added, *changes.corrected, *changes.voided]
    if stored.merged.into:
        results = _to_log(results, logged, read, games, stored)
    played = Counter(player for game in games for side in game.sides for player in side)
    if not stored.erased.isdisjoint(played):
        table.notes.append("This file names a player who has been erased, and who stays erased.")
    report = ResultsImport(
        added=len(changes.added),
        corrected=len(changes.corrected),
        voided=len(changes.voided),
        unchanged=changes.unchanged,
        unscored=sum(not game.scores for game in games),
        target=terms.target,
        first_date=games[0].played.date() if games else None,
        last_date=games[-1].played.date() if games else None,
        new_players=[
            NewName(name, id_, played[id_], people.similar[id_])
            for id_, name in people.new.items()
            if played[id_] and terms.action != "void"
        ],
        games=[_preview_row(game, people, stored.erased) for game in games[:MOST_SHOWN]],
        errors=table.faults(),
        questions=table.questions,
        reading=table.reading(),
    )
    return ImportPlan(
        report,
        encode_body(results),
        result_lines(terms.pool, results, stored.merged),
        ",".join(result.id for result in results if result.revision > 1),
        min((result.at for result in results), default=None),
        table.key,
        table.kept,
    )


def _with_player_ids(
    table: Table, people: NameResolver, games: list[PastGame], now: int
) -> list[PastGame]:
    """The games with ids in the place of names."""
    seated, dates_are_open = [], any(question.topic == "dates" for question in table.questions)
    for game in games:
        try:
            if game.day > now // DAY + 1 and not dates_are_open:
                raise Malformed("bad_date", f"{game.played.date()} has not come yet.")
            sides = tuple(tuple(map(people.id_of, side)) for side in game.sides)
            if len({*sides[0], *sides[1]}) < 4:
                raise Malformed("repeated", SAME_PLAYER)
            seated.append(replace(game, sides=sides))
        except Refusal as refusal:
            table.fail(game.row, refusal.detail)
    return seated


def _to_log(
    results: list[Result],
    logged: list[Result],
    read: list[PastGame],
    games: list[PastGame],
    stored: StoredResults,
) -> list[Result]:
    """Put records in the place of people, so that undoing a merge parts these games too.

    A new game goes to the record that the file names, and a revision to the one that had the game.
    """
    earlier = {result.id: result.sides for result in logged}
    typed = {game.row: game.sides for game in read}
    names = {(game.day, game.sides): typed[game.row] for game in games}

    def with_records(result: Result) -> Result:
        if result.id in earlier:
            record = {stored.merged.person(id_): id_ for id_ in chain(*earlier[result.id])}
        else:
            named = chain(*names[result.at // DAY, result.sides])
            seats = zip(chain(*result.sides), named, strict=True)
            record = {id_: stored.known.record_meant(name, id_) for id_, name in seats}
        return replace(result, sides=tuple(tuple(record[p] for p in side) for side in result.sides))

    return list(map(with_records, results))


def _preview_row(game: PastGame, people: NameResolver, erased: frozenset[str]) -> GameRead:
    sides = [[ERASED if p in erased else people.name_of(p) for p in side] for side in game.sides]
    return GameRead(game.row, game.played.date(), sides, game.scores, game.winner)
