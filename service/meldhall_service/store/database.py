"""PostgreSQL's types and errors, and writes that commit together."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import asyncpg
from asyncpg.pool import PoolConnectionProxy

if TYPE_CHECKING:
    DbPool = asyncpg.Pool[asyncpg.Record]
    Connection = PoolConnectionProxy[asyncpg.Record]
    DirectConnection = asyncpg.Connection[asyncpg.Record]
else:
    DbPool, Connection, DirectConnection = asyncpg.Pool, PoolConnectionProxy, asyncpg.Connection

# What asyncpg raises when PostgreSQL is down, stopping or full, as against refusing a statement.
DATABASE_DOWN = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ConnectionDoesNotExistError,
    asyncpg.IdleInTransactionSessionTimeoutError,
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


async def allow_idle_transaction(connection: Connection) -> None:
    """Let this transaction stand idle, which is otherwise taken for a frozen worker."""
    await connection.execute("SET LOCAL idle_in_transaction_session_timeout = '1h'")


async def run_writes(connection: Connection, writes: Iterable[Write]) -> None:
    """Run statements in the caller's transaction, in batches and in a fixed order."""
    grouped: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for sql, arguments in writes:
        grouped[sql].append(arguments)
    # Every worker takes its row locks in the same order, so that they do not deadlock.
    for sql in sorted(grouped):
        await connection.executemany(sql, sorted(grouped[sql], key=lambda row: row[0]))


async def commit(db: DbPool, *writes: Write) -> None:
    """Run statements in a transaction of their own."""
    async with db.acquire() as connection, connection.transaction():
        await run_writes(connection, writes)
