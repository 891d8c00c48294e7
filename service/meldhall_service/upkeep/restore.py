"""Loading a backup. It is one transaction, so a restore that fails leaves the database empty."""

from collections.abc import AsyncIterator, Callable
from typing import IO

from msgspec.structs import asdict

from meldhall_engine.refusals import Conflict, Malformed
from meldhall_service.games import restores
from meldhall_service.store.database import Connection
from meldhall_service.store.migrate import known_schema_revisions, migration_transaction
from meldhall_service.upkeep import after_restore
from meldhall_service.upkeep.backup_file import Reader
from meldhall_service.upkeep.connection import (
    Progress,
    explaining_faults,
    lift_time_limits,
    no_progress,
    quoted,
    tables_in,
)

_COUNTERS = """
    SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND is_identity = 'YES'
"""


class Restored(restores.RestoreRecord):
    """What a restore did. `tables_left_out` are the host's own, which shared the database."""

    tables_left_out: list[str]


def open_backup(file: IO[bytes]) -> Reader:
    """Open a backup, and refuse one that cannot be restored before any database is touched."""
    backup = Reader(file)
    if (schema := backup.header.schema) not in known_schema_revisions():
        detail = f"This backup has schema {schema[:40]}, from a newer Meldhall than this. Upgrade."
        raise Malformed("newer_backup", detail)
    return backup


async def restore(
    url: str, backup: Reader, now: Callable[[], int], progress: Progress = no_progress
) -> Restored:
    """Load a backup into an empty database, migrate it, and redeal its live games."""
    with explaining_faults():
        async with migration_transaction(url) as (connection, upgrade):
            await lift_time_limits(connection)
            if await tables_in(connection):
                raise Conflict(
                    "not_empty",
                    "The database is not empty, and a restore never writes over one. Give"
                    " MELDHALL_DATABASE_URL a database that has no tables yet.",
                )
            await upgrade(backup.header.schema)
            left_out = await load(connection, backup, progress)
            await upgrade("head")
            # The service's time never goes back, even where this machine's date has.
            sql = "SELECT greatest($1::bigint, max(at) + 2000) FROM heartbeat WHERE at > $1"
            at, backup_at = await connection.fetchval(sql, now()), backup.header.at
            voided, cancelled = await after_restore.redeal_live_games(connection, backup_at, at)
            row = await restores.add(connection, at, backup_at, backup.checksum, voided, cancelled)
            await connection.execute(
                f"ANALYZE {', '.join(map(quoted, await tables_in(connection)))}"
            )
    return Restored(**asdict(row), tables_left_out=left_out)


async def load(
    connection: Connection, backup: Reader, progress: Progress = no_progress
) -> list[str]:
    """Copy a backup's rows into a new database at its schema. Return the tables left out."""
    ours, done = await tables_in(connection), 0

    async def rows() -> AsyncIterator[bytes]:
        nonlocal done
        for chunk in backup.next_table():
            progress(done := done + len(chunk), backup.size)
            yield chunk

    # A table cannot be altered while a check on it is put off. Parents come first, so none need be.
    await connection.execute("SET CONSTRAINTS ALL IMMEDIATE")
    for table, columns in backup.header.tables.items():
        if table not in ours:
            async for _ in rows():
                pass
            continue
        # The backup has what the table's triggers wrote, too.
        await connection.execute(f"ALTER TABLE {quoted(table)} DISABLE TRIGGER USER")
        # Migrations add some rows, such as the house bots, and the backup has them too.
        if await connection.fetchval(f"SELECT true FROM {quoted(table)} LIMIT 1"):
            await connection.execute(f"DELETE FROM {quoted(table)}")
        await connection.copy_to_table(table, columns=columns, source=rows())
        await connection.execute(f"ALTER TABLE {quoted(table)} ENABLE TRIGGER USER")
    for table, column in await connection.fetch(_COUNTERS):
        last = f"SELECT max({quoted(column)}) FROM {quoted(table)}"
        sql = f"SELECT setval(pg_get_serial_sequence($1, $2), ({last}))"
        await connection.execute(sql, table, column)
    return [table for table in backup.header.tables if table not in ours]
