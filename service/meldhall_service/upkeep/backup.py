"""Saving every table as it is at one moment. Nothing here depends on the schema's version."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack
from graphlib import TopologicalSorter
from typing import IO, NamedTuple

from msgspec import Struct

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Forbidden
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.store.database import Connection
from meldhall_service.upkeep.backup_file import Header, Writer
from meldhall_service.upkeep.connection import (
    Progress,
    lift_time_limits,
    quietly,
    quoted,
    schema_of,
    tables_in,
)

_REFERENCES = """
    SELECT child.relname, parent.relname FROM pg_constraint
    JOIN pg_class AS child ON child.oid = conrelid JOIN pg_class AS parent ON parent.oid = confrelid
    WHERE contype = 'f' AND conrelid <> confrelid
"""
# A pooled connection has a limit that is meant for one request.
_COPY_SECONDS = 86_400
_CHUNK = 1 << 18

_log = logging.getLogger(__name__)


class Saved(Struct):
    events: int
    checksum: str


class Download(NamedTuple):
    name: str
    size: int
    chunks: AsyncIterator[bytes]


async def back_up(
    connection: Connection, file: IO[bytes], now: int, progress: Progress = quietly
) -> Saved:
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
            schema=await schema_of(connection), at=now, tables=await _tables(connection)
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


async def download(hall: Hall, caller: Caller) -> Download:
    """By way of a file with no name, so that a slow reader does not keep a snapshot open."""
    if not caller.is_admin:
        raise Forbidden("not_admin", "Only the administrator takes a backup.")
    now = hall.now()
    with ExitStack() as stack:
        file = stack.enter_context(tempfile.TemporaryFile())
        async with hall.pool.acquire() as connection:
            await back_up(connection, file, now)
        stack.pop_all()
    _log.warning("The administrator took a backup, which holds the cards of live hands.")
    return Download(f"meldhall-{as_datetime(now):%Y-%m-%d-%H%M}.backup", file.tell(), _chunks(file))


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, _CHUNK):
            yield chunk


async def _tables(connection: Connection) -> dict[str, list[str]]:
    """Each comes after those that it refers to."""
    columns = await tables_in(connection)
    del columns["alembic_version"]
    order = TopologicalSorter[str](dict.fromkeys(columns, ()))
    for child, parent in await connection.fetch(_REFERENCES):
        order.add(child, parent)
    return {table: columns[table] for table in order.static_order() if table in columns}
