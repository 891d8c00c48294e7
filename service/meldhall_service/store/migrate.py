"""Bringing a database up to this version's schema."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import cast

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from meldhall_engine.refusals import Conflict
from meldhall_service.store import database
from meldhall_service.store.connector import (
    Connector,
    explaining_connection_faults,
    missing_privilege_error,
)

_PACKAGED = Path(__file__).parents[1] / "migrations"
_MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "migrations"
_LOCK = text("SELECT pg_advisory_xact_lock(hashtext('meldhall migrations'))")
_NO_RIGHT = "42501"
_CLOSED_TABLES = """
    SELECT string_agg(relname, ', ' ORDER BY relname) FROM pg_class
    WHERE relname IN ('events', 'streams', 'players') AND pg_table_is_visible(oid)
    AND NOT (has_table_privilege(oid, 'SELECT') AND has_table_privilege(oid, 'INSERT'))
"""
# SQL_ASCII stores whatever it is given. A database that is already in use is let be.
_NARROW_ENCODING = """
    SELECT encoding FROM current_setting('server_encoding') AS encoding
    WHERE encoding NOT IN ('UTF8', 'SQL_ASCII') AND to_regclass('alembic_version') IS NULL
"""

Upgrade = Callable[[str], Awaitable[None]]


def known_schema_revisions() -> list[str]:
    """Every schema that this version knows, newest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()]


async def migrate(url: str, revision: str = "head") -> None:
    async with migration_transaction(url) as (connection, upgrade):
        await upgrade(revision)
        if closed := await connection.fetchval(_CLOSED_TABLES):
            raise missing_privilege_error(f"it may not read and write {closed}")


@asynccontextmanager
async def migration_transaction(url: str) -> AsyncIterator[tuple[database.Connection, Upgrade]]:
    """Open one transaction, for migrations and whatever must commit with them."""
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: _connect(url),
        poolclass=NullPool,
    )
    try:
        async with engine.begin() as connection:
            await connection.execute(_LOCK)
            raw = await connection.get_raw_connection()
            driver = cast(database.Connection, raw.driver_connection)
            if not await driver.fetchval("SELECT current_schema()"):
                raise missing_privilege_error("there is no schema that it may use")
            if encoding := await driver.fetchval(_NARROW_ENCODING):
                raise Conflict(
                    "database_encoding",
                    f"The database is in {encoding}, which cannot hold every name. Make one with"
                    " `CREATE DATABASE name ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0`.",
                )
            yield driver, lambda revision: connection.run_sync(_upgrade, revision)
    except DBAPIError as error:
        cause = error.orig and error.orig.__cause__
        if getattr(cause, "sqlstate", None) == _NO_RIGHT:
            raise missing_privilege_error(cause) from None
        raise Conflict("database_failed", f"The database could not be migrated: {cause}") from None


async def _connect(url: str) -> object:
    with explaining_connection_faults():
        return await Connector(url).connect()


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known_schema_revisions():
        raise Conflict(
            "newer_database",
            f"The database is at schema {current}, from a newer Meldhall than this. Upgrade.",
        )
    command.upgrade(config, revision)
