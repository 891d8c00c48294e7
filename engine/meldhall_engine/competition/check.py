"""Checking a competition's exported result with no server: its table against its games' logs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.audit.verify import replayed_events, verify_each
from meldhall_engine.competition.final import Final, FinalPlace, Pair, PairResultCount, final_table
from meldhall_engine.competition.result import (
    RESULT_FORMAT,
    FrozenTable,
    ResultHeader,
    table_hash,
)
from meldhall_engine.core.seats import Seat
from meldhall_engine.downloads import UNREADABLE
from meldhall_engine.game import Setup, fold
from meldhall_engine.game import events as ev
from meldhall_engine.refusals import Malformed
from meldhall_engine.signing import PublicKey, SignedHead, is_signed_by, named_key

_FIRST_SEAT: dict[str, Seat] = {"NS": "N", "EW": "E"}


class ResultVerdict(Struct, kw_only=True):
    """What `check_result` found. Of the `games` that verify, `cancelled` do not count."""

    ok: bool
    table: FrozenTable
    key: str
    key_from_export: bool
    games: int
    cancelled: int
    rulings: int
    failures: list[str]


class _Played(NamedTuple):
    setup: Setup
    end: ev.GameEnded | None
    shared_secret: str | None
    rulings: int


def check_result(
    first_line: str,
    exports: Iterable[list[str]],
    key: PublicKey | None = None,
    receipts: Sequence[SignedHead] = (),
) -> ResultVerdict:
    """Verify every game, see that they are exactly the final's, and add up the table again.

    Raises `Malformed` if this is not a result that can be judged at all.
    """
    header, table = _read_header(first_line)
    trusted = key or header.key
    failures = list(_check_signature(header, table, trusted))
    played: dict[str, _Played] = {}
    for lines, verdict in verify_each(exports, trusted, receipts):
        if failure := verdict.failure:
            failures.append(f"Game {verdict.game} fails at event {failure.event}. {failure.text}")
        elif verdict.game in played:
            failures.append(f"Game {verdict.game} is there twice.")
        else:
            played[verdict.game] = _summarise(replayed_events(lines, verdict))

    finalists = tuple({place.player for place in table.places})
    final, unused = Final(table.ladder, table.terms, finalists, table.games), dict(played)
    results: list[PairResultCount] = []
    complete = True
    for pair in final.pairs:
        try:
            results += _results_of(final, pair, unused, table)
        except _Unsound as unsound:
            failures.append(str(unsound))
            complete = False
    if complete:
        failures += [f"Game {id_} is not one of this final's." for id_ in unused]
        failures += _differences(table, final_table(finalists, results))
    return ResultVerdict(
        ok=not failures,
        table=table,
        key=trusted.id,
        key_from_export=key is None,
        games=len(played),
        cancelled=len(played) - len(unused) - len(results),
        rulings=sum(game.rulings for game in played.values()),
        failures=failures,
    )


class _Unsound(Exception):
    """A pair's games cannot be added up."""


def _read_header(line: str) -> tuple[ResultHeader, FrozenTable]:
    try:
        found: Any = msgspec.json.decode(line, type=dict[str, Any])
        if isinstance(found.get("final"), int) and found["final"] > RESULT_FORMAT:
            raise Malformed("newer_export", "This result is from a newer Meldhall. Upgrade.")
        header = msgspec.convert(found, ResultHeader)
        if named_key(bytes.fromhex(header.key.public_key)) != header.key:
            raise ValueError("its key has been changed")
        return header, msgspec.convert(header.table, FrozenTable)
    except UNREADABLE as error:
        problem = f"This does not start with a competition's table: {error}."
        raise Malformed("not_an_export", problem) from None


def _check_signature(header: ResultHeader, table: FrozenTable, key: PublicKey) -> Iterator[str]:
    signed = header.signed
    if (signed.purpose, signed.game) != ("table", table.ladder) or not is_signed_by(key, signed):
        yield f"The table is not signed with the key {key.id}."
    elif signed.hash != table_hash(header.table).hex():
        yield "The table has been changed since it was signed."


def _summarise(events: list[ev.Event]) -> _Played:
    game = fold(None, events)
    shared = next((event.secret for event in events if isinstance(event, ev.DealsShared)), None)
    return _Played(game.setup, game.end, shared, len(game.rulings))


def _results_of(
    final: Final, pair: Pair, unused: dict[str, _Played], table: FrozenTable
) -> list[PairResultCount]:
    """Take a pair's games out of `unused`, bout by bout, until enough of them count."""
    results: list[PairResultCount] = []
    between = " and ".join(map(table.finalist_in_words, pair))
    for bout in count():
        if len(results) >= final.games:
            break
        games = [_take(setup, unused, between) for setup in final.setups(pair, bout)]
        if len({game.shared_secret for game, _ in games}) > 1:
            raise _Unsound(f"Game {games[0][0].setup.id} and its twin were dealt different cards.")
        if all(end.ending != "cancelled" for _, end in games):
            results += [
                PairResultCount(pair, end.ending, end.winner and _bot_of(game.setup, end.winner))
                for game, end in games
            ]
    return results


def _take(setup: Setup, unused: dict[str, _Played], between: str) -> tuple[_Played, ev.GameEnded]:
    game = unused.pop(setup.id, None)
    if game is None:
        raise _Unsound(f"Game {setup.id}, between {between}, is missing.")
    # A walkover is not rated.
    if replace(game.setup, rated=True) != setup:
        raise _Unsound(f"Game {setup.id} does not have the final's seats, rules or clock.")
    if game.end is None:
        raise _Unsound(f"Game {setup.id} is not over.")
    return game, game.end


def _bot_of(setup: Setup, side: str) -> str:
    return setup.seats[_FIRST_SEAT[side]]


def _differences(table: FrozenTable, recomputed: list[FinalPlace]) -> Iterator[str]:
    by_player = {place.player: place for place in recomputed}
    wrong = [place for place in table.places if place != by_player[place.player]]
    for place in wrong:
        name, true = table.finalist_in_words(place.player), by_player[place.player]
        yield f"The table gives {name} {_in_words(place)}. Its games give {_in_words(true)}."
    if not wrong and table.places != recomputed:
        yield "The table's lines are repeated or out of order."


def _in_words(place: FinalPlace) -> str:
    return (
        f"rank {place.rank}, with {place.wins} won, {place.draws} drawn, {place.losses} lost and"
        f" {place.forfeits} forfeited"
    )
