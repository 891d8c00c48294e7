"""A long history in a short time: rows that real play wrote, copied under new ids.

A copied stream can be loaded, but its chain does not verify.
"""

from meldhall_service.store.database import DbPool

_SECONDS = 600
_ID_COLUMN = {"streams": "id", "events": "stream", "notices": "game", "conduct": "source"}


async def copy_rows(pool: DbPool, table: str, id_: str, times: int, **changes: str) -> None:
    """Copy `n` has the id followed by `n`. Each change is SQL for a column, and may use `n`."""
    key = _ID_COLUMN.get(table, "id")
    columns = await pool.fetch(
        """
        SELECT attname FROM pg_attribute
        WHERE attrelid = $1::text::regclass AND attnum > 0 AND attidentity = ''
        """,
        table,
    )
    values = {name: name for (name,) in columns} | {key: f"{key} || n"} | changes
    await pool.execute(
        f"""
        INSERT INTO {table} ({", ".join(values)})
        SELECT {", ".join(values.values())} FROM generate_series(1, $2::int) AS n, {table}
        WHERE {key} = $1 ORDER BY n
        """,
        id_,
        times,
        timeout=_SECONDS,
    )


async def copy_stream(pool: DbPool, stream: str, times: int) -> None:
    await copy_rows(pool, "streams", stream, times, due_at="NULL")
    await copy_rows(pool, "events", stream, times)
