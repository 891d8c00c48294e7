"""A connection for work that takes as long as the database is large."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import cast

import asyncpg

from meldhall_engine.refusals import Conflict, NotFound
from meldhall_service.store.connector import (
    Connector,
    explaining_connection_faults,
    missing_privilege_error,
)
from meldhall_service.store.database import DATABASE_DOWN, Connection

# Told how much is done, and how much there is.
Progress = Callable[[int, int], None]

_DATABASE_FAULTS = (*DATABASE_DOWN, asyncpg.PostgresError)


@asynccontextmanager
async def unpooled_connection(url: str) -> AsyncIterator[Connection]:
    with explaining_connection_faults():
        connection = await Connector(url).connect()
    try:
        with explaining_faults():
            yield cast(Connection, connection)
    finally:
        await connection.close()


@contextmanager
def explaining_faults() -> Iterator[None]:
    """Turn the database's errors into refusals that say what happened."""
    try:
        yield
    except asyncpg.InsufficientPrivilegeError as error:
        raise missing_privilege_error(error) from None
    except _DATABASE_FAULTS as error:
        raise Conflict("database_failed", f"The database could not finish: {error!r}") from None


async def schema_revision_of(connection: Connection) -> str:
    if not await connection.fetchval("SELECT to_regclass('alembic_version')"):
        raise NotFound("no_database", "Meldhall has never run on this database.")
    return str(await connection.fetchval("SELECT version_num FROM alembic_version"))


async def tables_in(connection: Connection) -> dict[str, list[str]]:
    """Each table that is not an extension's, with the columns that can be written."""
    rows = await connection.fetch(
        """
        SELECT relname, ARRAY(
            SELECT attname::text FROM pg_attribute WHERE attrelid = class.oid
            AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
        )
        FROM pg_class AS class JOIN pg_namespace AS schema ON schema.oid = relnamespace
        WHERE nspname = current_schema() AND relkind = 'r'
        AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = class.oid AND deptype = 'e')
        ORDER BY relname
        """
    )
    return {row[0]: row[1] for row in rows}


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def no_progress(done: int, total: int) -> None:
    pass


async def lift_time_limits(connection: Connection) -> None:
    """Turn off the host's time limits, which are meant for requests, for this transaction."""
    await connection.execute(
        "SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;"
        " SET LOCAL idle_in_transaction_session_timeout = 0"
    )
