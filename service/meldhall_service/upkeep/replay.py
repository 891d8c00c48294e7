"""Playing the whole log into empty copies of the read models.

The copies are temporary tables with the same names, which PostgreSQL finds first. So the very
statements that keep the live tables fill them, and no projection is written twice.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from meldhall_engine.chain import Record
from meldhall_engine.game import Game
from meldhall_engine.game.setup import is_house
from meldhall_engine.rating import pool as pool_log
from meldhall_engine.scores.results import Result
from meldhall_service.projections import notices
from meldhall_service.projections.dispute_stream import DISPUTES
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.projections.tournament_stream import TOURNAMENTS
from meldhall_service.ratings import pools
from meldhall_service.ratings.replay import replay
from meldhall_service.ratings.rows import copy_in, result_lines
from meldhall_service.store import log
from meldhall_service.store.database import Connection, Write
from meldhall_service.store.streams import Decider
from meldhall_service.upkeep.connection import Progress
from meldhall_service.upkeep.tables import READ_MODELS

_DECIDERS: dict[str, Decider[Any, Any, Any]] = {
    "g_": GAMES,
    "t_": TOURNAMENTS,
    "d_": DISPUTES,
}
# What events also write to. Empty copies of these swallow the side effects.
_DECOYS = ("outbox", "ladders")
_OLDEST_FIRST = 'SELECT stream FROM events WHERE version = 1 ORDER BY at, stream COLLATE "C"'
_ADD_STREAM = "INSERT INTO streams (id, version, due_at) VALUES ($1, $2, $3)"
_ADD_NOTICE = "INSERT INTO notices (game, slot, player, position) VALUES ($1, $2, $3, 0)"
# Nearly every move posts a notice, and only the last ones stand.
_POSTING = {notices.post("", "", "").sql, notices.withdraw_turn("").sql}

_decode_terms = msgspec.json.Decoder(pool_log.ParametersSet).decode
_decode_results = msgspec.json.Decoder(pool_log.ResultLogged | pool_log.ResultsImported).decode


async def replay_into_copies(connection: Connection, progress: Progress) -> None:
    """The copies last until the caller's transaction ends."""
    for table in (*(model.table for model in READ_MODELS), *_DECOYS):
        await connection.execute(
            f"CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING ALL) ON COMMIT DROP"
        )
    streams = [row["stream"] for row in await connection.fetch(_OLDEST_FIRST)]
    async with connection.transaction():
        # Until this savepoint is released, a write to anything but a copy is an error.
        await connection.execute("SET TRANSACTION READ ONLY")
        for done, stream in enumerate(streams, 1):
            records = await log.read(connection, stream)
            if stream.startswith(pools.STREAM):
                await _replay_pool(connection, stream, records)
            else:
                await _run(connection, _writes_of(stream, records))
            progress(done, len(streams))


def _writes_of(stream: str, records: list[Record]) -> Iterator[Write]:
    decider, state = _DECIDERS[stream[:2]], None
    for record in records:
        event = decider.decode(record.body)
        before, state = state, decider.evolve(state, event, record.at)
        writes = decider.effects(before, [event], state).writes
        yield from (write for write in writes if write.sql not in _POSTING)
    yield Write(_ADD_STREAM, (stream, records[-1].version, decider.due(state)))
    if isinstance(state, Game):
        yield from _standing_notices(state)


def _standing_notices(game: Game) -> Iterator[Write]:
    seats = game.setup.seats
    slots: dict[str, str] = {notices.TURN: seats[game.to_act]} if game.to_act else {}
    # The notices of an ending stay, even when a ruling has the game played on.
    if game.revision:
        slots |= {str(seat): player for seat, player in seats.items()}
    for slot, player in slots.items():
        if not is_house(player):
            yield Write(_ADD_NOTICE, (game.setup.id, slot, player))


async def _run(connection: Connection, writes: Iterable[Write]) -> None:
    grouped: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for sql, arguments in writes:
        grouped[sql].append(arguments)
    for sql, rows in grouped.items():
        await connection.executemany(sql, rows)


async def _replay_pool(connection: Connection, stream: str, records: list[Record]) -> None:
    pool = stream.removeprefix(pools.STREAM)
    terms = _decode_terms(records[0].body)
    latest: dict[str, Result] = {}
    for event in (_decode_results(record.body) for record in records[1:]):
        logged = [event.result] if isinstance(event, pool_log.ResultLogged) else event.results
        latest.update((result.id, result) for result in logged)
    results = sorted(latest.values(), key=lambda result: (result.at, result.id))
    lines = msgspec.json.Encoder().encode_lines(results)
    rated = replay(pool, pool_log.read_parameters(terms), b"", b"", lines)

    head = Write(_ADD_STREAM, (stream, records[-1].version, None))
    await _run(connection, [head, pools.insert_row(pool, terms)])
    await copy_in(connection, "results", result_lines(pool, results))
    await copy_in(connection, "priors", rated.priors)
    await copy_in(connection, "ratings", rated.ratings)
