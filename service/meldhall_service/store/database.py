"""Connections to PostgreSQL."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import asyncpg
from asyncpg.pool import PoolConnectionProxy

if TYPE_CHECKING:
    Pool = asyncpg.Pool[asyncpg.Record]
    Connection = PoolConnectionProxy[asyncpg.Record]
    Direct = asyncpg.Connection[asyncpg.Record]
else:
    Pool, Connection, Direct = asyncpg.Pool, PoolConnectionProxy, asyncpg.Connection

OPTIONS: dict[str, Any] = {
    "timeout": 5,
    # Of the hosts in a URL, whichever is the primary now.
    "target_session_attrs": "primary",
    "server_settings": {
        "application_name": "meldhall",
        # A 2xx means committed, whatever the server's own default is.
        "synchronous_commit": "on",
        # A worker's machine that vanishes must not keep its locks for hours.
        "tcp_keepalives_idle": "5",
        "tcp_keepalives_interval": "2",
        "tcp_keepalives_count": "3",
    },
}

# What asyncpg raises when PostgreSQL is down, stopping or full, as against refusing a statement.
DATABASE_DOWN = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ConnectionDoesNotExistError,
    # A connection that closed between two statements, or a server that is not the primary.
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.ReadOnlySQLTransactionError,
)


class Write(NamedTuple):
    """A statement that commits with some events, or not at all.

    Writes are regrouped and sorted, so those of one command must not depend on their order.
    The first argument is the key of the row that gets locked.
    """

    sql: str
    arguments: tuple[Any, ...]


async def connect(url: str, on_connect: Callable[[Direct], None] = lambda _: None) -> Pool:
    async def init(connection: Direct) -> None:
        on_connect(connection)

    return await asyncpg.create_pool(
        url,
        min_size=2,
        max_size=12,
        command_timeout=30,
        init=init,
        reset=_leave_as_it_is,
        **OPTIONS,
    )


async def _leave_as_it_is(connection: object) -> None:
    """Nothing here sets session state, so the usual reset would only cost a round trip."""


async def run_writes(connection: Connection, writes: Iterable[Write]) -> None:
    grouped: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for sql, arguments in writes:
        grouped[sql].append(arguments)
    # Every worker takes its row locks in the same order, so that they do not deadlock.
    for sql in sorted(grouped):
        await connection.executemany(sql, sorted(grouped[sql], key=lambda row: row[0]))


async def commit(pool: Pool, *writes: Write) -> None:
    async with pool.acquire() as connection, connection.transaction():
        await run_writes(connection, writes)
