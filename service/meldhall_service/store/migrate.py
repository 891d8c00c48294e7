"""Bringing a database up to this version's schema."""

from pathlib import Path

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.ext.asyncio import create_async_engine

from meldhall_engine.refusals import Conflict

_PACKAGED = Path(__file__).parents[1] / "migrations"
_MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "migrations"


async def migrate(url: str, revision: str = "head") -> None:
    # asyncpg reads the URL itself, so that it means the same here as it does to the service.
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: _connect(url),
        poolclass=NullPool,
    )
    async with engine.begin() as connection:
        await connection.run_sync(_upgrade, revision)


async def _connect(url: str) -> object:
    try:
        return await asyncpg.connect(url, timeout=10)
    except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        # The URL is left out, since it may hold a password.
        raise Conflict("no_database", f"Cannot connect to the database: {error!r}") from None


def _upgrade(connection: Connection, revision: str) -> None:
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('meldhall migrations'))"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise Conflict(
            "newer_database",
            f"The database is at schema {current}, from a newer Meldhall than this. Upgrade.",
        )
    command.upgrade(config, revision)
