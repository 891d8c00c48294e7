"""Looking for what a torn copy, or a drive that lost writes, does to a database that starts."""

from contextlib import suppress

import asyncpg

from meldhall_service.store.database import Connection
from meldhall_service.upkeep.connection import quoted, tables_in

# Data, index and internal errors; a file that is missing or unreadable; a transaction unknown.
_SIGNS_OF_DAMAGE = ("XX", "58")

_BAD_ROWS = "SELECT msg FROM verify_heapam($1::text::regclass, on_error_stop => true)"
_CHECK_INDEXES = """
    SELECT bt_index_check(indexrelid, true) FROM pg_index
    JOIN pg_class ON pg_class.oid = indexrelid JOIN pg_am ON pg_am.oid = relam
    WHERE indrelid = $1::text::regclass AND amname = 'btree' AND indisvalid
"""
_REFERENCES = """
    SELECT conrelid::regclass::text, child.attname, confrelid::regclass::text, parent.attname
    FROM pg_constraint
    JOIN pg_attribute AS child ON (child.attrelid, child.attnum) = (conrelid, conkey[1])
    JOIN pg_attribute AS parent ON (parent.attrelid, parent.attnum) = (confrelid, confkey[1])
    WHERE contype = 'f'
"""
_PRIMARY_KEY = """
    SELECT string_agg(quote_ident(attname), ', ' ORDER BY array_position(conkey, attnum))
    FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY(conkey)
    WHERE conrelid = $1::text::regclass AND contype = 'p'
"""
_BROKEN_STREAMS = """
    SELECT count(*) FROM streams FULL JOIN (
        SELECT stream AS id, count(*) AS events, max(version) AS last FROM events GROUP BY stream
    ) AS logged USING (id)
    WHERE coalesce(events, 0) IS DISTINCT FROM version OR last <> events
"""


async def find_damage(connection: Connection) -> str | None:
    """Read every row and index, and describe the first damage that is found."""
    transaction = connection.transaction()
    await transaction.start()
    try:
        return await _first_damage(connection)
    except asyncpg.PostgresError as error:
        if not error.sqlstate.startswith(_SIGNS_OF_DAMAGE):
            raise
        return f"PostgreSQL reports: {error.args[0]}"
    finally:
        await transaction.rollback()


async def _first_damage(connection: Connection) -> str | None:
    tables, has_amcheck = await tables_in(connection), False
    # Some builds of PostgreSQL leave its checker out.
    with suppress(asyncpg.FeatureNotSupportedError, asyncpg.UndefinedFileError):
        async with connection.transaction():
            await connection.execute("CREATE EXTENSION IF NOT EXISTS amcheck")
        has_amcheck = True
    for name in tables:
        table = quoted(name)
        if has_amcheck:
            if said := await connection.fetchval(_BAD_ROWS, table):
                return f"the table {name} has a bad row ({said})"
            await connection.execute(_CHECK_INDEXES, table)
        if not await _has_every_indexed_row(connection, table):
            return f"the table {name} has lost rows"
    await connection.execute("RESET enable_seqscan; RESET enable_sort")
    for child, column, parent, key in await connection.fetch(_REFERENCES):
        orphans = f"""
            SELECT true FROM {child} AS child WHERE {quoted(column)} IS NOT NULL
            AND NOT EXISTS (SELECT FROM {parent} WHERE {quoted(key)} = child.{quoted(column)})
        """
        if await connection.fetchval(orphans):
            return f"the table {parent} has lost rows"
    if "events" in tables and (broken := await connection.fetchval(_BROKEN_STREAMS)):
        return f"the log is incomplete for {broken} of its games, tournaments and ratings"
    return None


async def _has_every_indexed_row(connection: Connection, table: str) -> bool:
    await connection.execute("SET LOCAL enable_seqscan = on")
    # As text, so that long values, which are stored apart, are read too.
    rows = await connection.fetchval(f"SELECT count(whole::text) FROM {table} AS whole")
    if not (key := await connection.fetchval(_PRIMARY_KEY, table)):
        return True
    await connection.execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
    by_index = f"SELECT count(*) FROM (SELECT FROM {table} ORDER BY {key}) AS indexed"
    return bool(rows == await connection.fetchval(by_index))
