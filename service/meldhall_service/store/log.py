"""Reading and appending to the `events` table, which holds every stream's log."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self

from msgspec import Struct

from meldhall_engine.chain import GENESIS, Record, next_record
from meldhall_service.store import inboxes
from meldhall_service.store.batched_lookups import BatchedLookups, unnest_sql
from meldhall_service.store.database import Connection, DbPool, Write, run_writes

END = 2**31 - 1

# The `streams` row is compared and set first, and only the winners' events are written:
# skipping conflicts among the events themselves would store half of a losing command.
# Nearly every move posts a notice and writes nothing else, so notices ride in this statement too.
# It also checks the newest tokens of those who get a notice, since they may be waiting for it.
_APPEND = f"""
    WITH heads AS (
        SELECT * FROM {unnest_sql("text", "int", "int", "bigint", "bytea", "text")}
            AS head (id, expected, version, due_at, follows, token)
        WHERE token IS NULL OR (SELECT revoked_at IS NULL FROM tokens WHERE tokens.id = head.token)
    ), begun AS (
        INSERT INTO streams (id, version, due_at)
        SELECT id, version, due_at FROM heads WHERE expected = 0
        ON CONFLICT DO NOTHING RETURNING id
    ), advanced AS (
        UPDATE streams SET version = heads.version, due_at = heads.due_at FROM heads
        WHERE streams.id = ANY((SELECT $1)::text[])
            AND streams.id = heads.id AND streams.version = heads.expected
            AND (follows IS NULL OR follows = (
                SELECT hash FROM events WHERE stream = heads.id AND events.version = heads.expected
            ))
        RETURNING streams.id
    ), winners AS (
        SELECT id FROM begun UNION ALL SELECT id FROM advanced
    ), written AS (
        INSERT INTO events (stream, version, type, at, actor, body, salt, hash)
        SELECT * FROM
            {unnest_sql("text", "int", "text", "bigint", "text", "text", "bytea", "bytea", first=7)}
            AS event (stream) WHERE stream = ANY(ARRAY(SELECT id FROM winners))
    ), posts AS (
        SELECT * FROM {unnest_sql("text", "text", "text", first=15)}
            WITH ORDINALITY AS post (player, game, slot, place)
        WHERE game = ANY(ARRAY(SELECT id FROM winners))
    ), {inboxes.POSTING}
    SELECT id, NULL FROM winners
    UNION ALL SELECT game, token.id FROM posts, LATERAL (
        SELECT id, revoked_at FROM tokens WHERE player = posts.player ORDER BY number DESC LIMIT 4
    ) AS token WHERE revoked_at IS NULL
"""


class Tip(Struct, frozen=True):
    """Where a stream's chain has got to."""

    version: int = 0
    hash: bytes = GENESIS
    at: int = 0

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(record.version, record.hash, record.at)


class Append(Struct, frozen=True):
    """Records to add to one stream, with the rows that commit with them and whom to wake."""

    stream: str
    records: Sequence[Record]
    due_at: int | None = None
    writes: Sequence[Write] = ()
    wakes: Sequence[str] = ()
    # The hash before these records, if it came from a cache. After lost commits, the same version
    # may be another event.
    follows: bytes | None = None
    # Makes what this worker's waiters are handed, from the tokens that `write` found good.
    news: Callable[[set[str]], object] = lambda tokens: None
    # The id of a token. If it has been revoked, the append loses.
    token: str | None = None


def chain(stream: str, tip: Tip, events: Iterable[Struct], at: int, actor: str) -> list[Record]:
    """Turn events into records, hashed onto a stream's tip."""
    records, previous = [], tip.hash
    for version, event in enumerate(events, tip.version + 1):
        records.append(next_record(stream, version, previous, event, at, actor, os.urandom(16)))
        previous = records[-1].hash
    return records


async def write(connection: Connection, appends: Sequence[Append]) -> dict[str, set[str]]:
    """Store appends to different streams, in the caller's transaction, and say which won.

    With each come the ids of some unrevoked tokens of the players to whom it posts a notice.
    """
    appends = sorted(appends, key=lambda append: append.stream)
    heads = [
        (a.stream, a.records[0].version - 1, a.records[-1].version, a.due_at, a.follows, a.token)
        for a in appends
    ]
    events = [
        (a.stream, r.version, r.type, r.at, r.actor, r.body.decode(), r.salt, r.hash)
        for a in appends
        for r in a.records
    ]
    posts = [w.arguments for a in appends for w in a.writes if w.sql == inboxes.POST]
    columns = (*_columns(heads, 6), *_columns(events, 8), *_columns(posts, 3))
    winners: dict[str, set[str]] = {}
    for stream, token in await connection.fetch(_APPEND, *columns):
        tokens = winners.setdefault(stream, set())
        if token:
            tokens.add(token)
    writes = (w for a in appends if a.stream in winners for w in a.writes)
    await run_writes(connection, (w for w in writes if w.sql != inboxes.POST))
    return winners


def needs_no_transaction(appends: Sequence[Append]) -> bool:
    """Whether `write` is atomic even outside a transaction."""
    return all(write.sql == inboxes.POST for append in appends for write in append.writes)


def _columns(rows: Sequence[tuple[object, ...]], width: int) -> Iterable[tuple[object, ...]]:
    return zip(*rows, strict=True) if rows else [()] * width


async def read(
    database: DbPool | Connection, stream: str, after: int = 0, through: int = END
) -> list[Record]:
    """A stream's records after one version and up to another."""
    rows = await database.fetch(
        """
        SELECT version, type, at, actor, convert_to(body, 'UTF8'), salt, hash FROM events
        WHERE stream = $1 AND version > $2 AND version <= $3 ORDER BY version
        """,
        stream,
        after,
        through,
    )
    return [Record(*row) for row in rows]


class SharedReads:
    """Reads a few records of a stream, as `read` does. Those who ask together share one query."""

    def __init__(self, db: DbPool) -> None:
        sql = """
            SELECT version, type, at, actor, convert_to(body, 'UTF8'), salt, hash FROM events
            WHERE stream = asked.id AND version > asked.after AND version <= asked.through
            ORDER BY version
        """
        self._lookups = BatchedLookups(db, sql, id="text", after="int", through="int")

    async def read(self, stream: str, after: int, through: int = END) -> list[Record]:
        return [Record(*row[:-1]) for row in await self._lookups.find(stream, after, through)]


async def read_events_of_type(
    database: DbPool, stream: str, type_: str, after: int
) -> list[Record]:
    rows = await database.fetch(
        """
        SELECT version, type, at, actor, convert_to(body, 'UTF8'), salt, hash FROM events
        WHERE stream = $1 AND type = $2 AND version > $3 ORDER BY version
        """,
        stream,
        type_,
        after,
    )
    return [Record(*row) for row in rows]


async def streams_with_lost_commits(database: DbPool, tips: Mapping[str, Tip]) -> list[str]:
    """The streams whose chains do not pass through these tips."""
    rows = await database.fetch(
        """
        SELECT id FROM unnest($1::text[], $2::int[], $3::bytea[]) AS tip (id, version, hash)
        WHERE hash IS DISTINCT FROM
            (SELECT hash FROM events WHERE stream = id AND events.version = tip.version)
        """,
        list(tips),
        [tip.version for tip in tips.values()],
        [tip.hash for tip in tips.values()],
    )
    return [row[0] for row in rows]


async def last_written_at(database: DbPool, stream: str, until: int) -> int:
    """When the stream was last written, up to `until`; or `until`, if it never was."""
    sql = "SELECT coalesce(max(at), $2) FROM events WHERE stream = $1 AND at <= $2"
    return int(await database.fetchval(sql, stream, until))


async def read_tip(connection: Connection, stream: str) -> Tip:
    row = await connection.fetchrow(
        "SELECT version, hash, at FROM events WHERE stream = $1 ORDER BY version DESC LIMIT 1",
        stream,
    )
    return Tip(*row) if row else Tip()
