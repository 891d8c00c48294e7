"""Saving every table as it is at one moment. Nothing here depends on the schema's version."""

import asyncio
from graphlib import TopologicalSorter
from typing import IO

from msgspec import Struct

from meldhall_service.store.database import Connection
from meldhall_service.upkeep.backup_file import Header, Writer
from meldhall_service.upkeep.connection import (
    Progress,
    lift_time_limits,
    no_progress,
    quoted,
    schema_revision_of,
    tables_in,
)

_REFERENCES = """
    SELECT child.relname, parent.relname FROM pg_constraint
    JOIN pg_class AS child ON child.oid = conrelid JOIN pg_class AS parent ON parent.oid = confrelid
    WHERE contype = 'f' AND conrelid <> confrelid
"""
# A pooled connection has a limit that is meant for one request.
_COPY_SECONDS = 86_400


class Saved(Struct):
    events: int
    checksum: str


async def back_up(
    connection: Connection,
    file: IO[bytes],
    now: int,
    progress: Progress = no_progress,
    *,
    fingerprint: str = "",
) -> Saved:
    """Write one snapshot of every table to a backup file."""
    done = 0

    async def write(rows: bytes) -> None:
        nonlocal done
        await asyncio.to_thread(writer.write, rows)
        done += rows.count(b"\n") if table == "events" else 0
        progress(done, events)

    async with connection.transaction(isolation="repeatable_read", readonly=True):
        await lift_time_limits(connection)
        await connection.execute("SET LOCAL extra_float_digits = 3")
        header = Header(
            schema=await schema_revision_of(connection),
            at=now,
            tables=await _tables(connection),
            fingerprint=fingerprint,
        )
        # A migration now waits, and cannot change a table that has yet to be read.
        await connection.execute(
            f"LOCK {', '.join(map(quoted, header.tables))} IN ACCESS SHARE MODE"
        )
        events = await connection.fetchval("SELECT coalesce(sum(version), 0) FROM streams")
        writer = Writer(file, header)
        for table, columns in header.tables.items():
            await connection.copy_from_table(
                table, columns=columns, output=write, timeout=_COPY_SECONDS
            )
            writer.end_table()
    return Saved(done, writer.finish())


async def _tables(connection: Connection) -> dict[str, list[str]]:
    """Each table's columns, with every table after those that it refers to."""
    columns = await tables_in(connection)
    del columns["alembic_version"]
    order = TopologicalSorter[str](dict.fromkeys(columns, ()))
    for child, parent in await connection.fetch(_REFERENCES):
        order.add(child, parent)
    return {table: columns[table] for table in order.static_order() if table in columns}
