"""Bringing a database up to this version's schema."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import cast

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.ext.asyncio import create_async_engine

from meldhall_engine.refusals import Conflict
from meldhall_service.store import database

_PACKAGED = Path(__file__).parents[1] / "migrations"
_MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "migrations"
_LOCK = text("SELECT pg_advisory_xact_lock(hashtext('meldhall migrations'))")

Upgrade = Callable[[str], Awaitable[None]]


def schemas() -> list[str]:
    """Every schema that this version knows, newest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()]


async def migrate(url: str, revision: str = "head") -> None:
    async with migrating(url) as (_, upgrade):
        await upgrade(revision)


@asynccontextmanager
async def migrating(url: str) -> AsyncIterator[tuple[database.Connection, Upgrade]]:
    """One transaction, for migrations and whatever must commit with them."""
    # asyncpg reads the URL itself, so that it means the same here as it does to the service.
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: _connect(url),
        poolclass=NullPool,
    )
    async with engine.begin() as connection:
        await connection.execute(_LOCK)
        driver = cast(
            database.Connection, (await connection.get_raw_connection()).driver_connection
        )
        yield driver, lambda revision: connection.run_sync(_upgrade, revision)


async def _connect(url: str) -> object:
    try:
        return await asyncpg.connect(url, **database.OPTIONS)
    except (*database.DATABASE_DOWN, ValueError, asyncpg.PostgresError) as error:
        # The URL is left out, since it may hold a password.
        raise Conflict("no_database", f"Cannot connect to the database: {error!r}") from None


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in schemas():
        raise Conflict(
            "newer_database",
            f"The database is at schema {current}, from a newer Meldhall than this. Upgrade.",
        )
    command.upgrade(config, revision)
