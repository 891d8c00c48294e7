"""Comparing the read models with what the log gives, and putting right the rows that differ."""

from msgspec import Struct

from meldhall_engine.refusals import Conflict
from meldhall_service.features import kind_of
from meldhall_service.projections import notices
from meldhall_service.store import log
from meldhall_service.store.database import Connection, run_writes
from meldhall_service.store.migrate import known_schema_revisions
from meldhall_service.store.read_models import ReadModel
from meldhall_service.upkeep.connection import (
    Progress,
    lift_time_limits,
    no_progress,
    quoted,
    schema_revision_of,
    tables_in,
    unpooled_connection,
)
from meldhall_service.upkeep.tables import READ_MODELS

# In the order in which the server takes them. Readers go on. With the heartbeat held up too, the
# wait counts as an outage, and clocks are credited for it.
_STOP_WRITERS = "LOCK heartbeat, results, streams, unrated, conduct_changes IN EXCLUSIVE MODE"
_OLDEST_FIRST = 'SELECT stream FROM events WHERE version = 1 ORDER BY at, stream COLLATE "C"'


class Difference(Struct, frozen=True):
    """The live table's rows that are not as the log gives them, and the key of one of them."""

    table: str
    missing: int
    extra: int
    wrong: int
    example: str


async def check(url: str, progress: Progress = no_progress) -> list[Difference]:
    """Compare the read models with the log, at one moment. It changes nothing, and play goes on."""
    async with (
        unpooled_connection(url) as connection,
        connection.transaction(isolation="repeatable_read"),
    ):
        await _prepare(connection)
        return [difference for _, difference in await _compare_all(connection, progress)]


async def rebuild(url: str, progress: Progress = no_progress) -> list[Difference]:
    """Repair the read models from the log, and return what differed. Moves wait meanwhile."""
    async with unpooled_connection(url) as connection, connection.transaction():
        await _prepare(connection)
        await connection.execute(_STOP_WRITERS)
        # Or the ratings of a pool that is behind would be passed over.
        await connection.execute("DELETE FROM unrated")
        found = await _compare_all(connection, progress)
        for pair, _ in found:
            if not pair.model.derived_by:
                await pair.mend(connection)
        if found:
            await _derive_afresh(connection, found[0][0].schema)
        return [difference for _, difference in found]


async def _derive_afresh(connection: Connection, schema: str) -> None:
    """Remake every derived table. Its trigger has just taken the repairs for new facts."""
    for model in READ_MODELS:
        if model.derived_by:
            steps = (f"DELETE FROM {{schema}}.{model.table}", model.derived_by, model.after_repair)
            await connection.execute(";".join(filter(None, steps)).format(schema=schema))


async def _prepare(connection: Connection) -> None:
    await lift_time_limits(connection)
    found, known = await schema_revision_of(connection), known_schema_revisions()
    if found != known[0]:
        advice = "Run `meldhall migrate` first." if found in known else "Upgrade Meldhall."
        detail = f"The database is at schema {found}, and this Meldhall at {known[0]}. {advice}"
        raise Conflict("other_schema", detail)


class _TableAndCopy:
    """A live table, and its copy."""

    def __init__(self, model: ReadModel, schema: str, columns: list[str]) -> None:
        self.model, self.schema = model, schema
        self.live, self.copy = f"{schema}.{model.table}", f"pg_temp.{model.table}"
        settled = [name for name in columns if name not in model.carried]
        self.settled = ", ".join(map(quoted, settled))
        self._compared = ", ".join(
            quoted(name) + ("::jsonb" if name in model.by_value else "") for name in settled
        )

    def _only_in(self, one: str, other: str) -> str:
        rows = f"SELECT {self._compared} FROM {{}} WHERE {self.model.where}"
        return f"SELECT {self.model.key} FROM ({rows.format(one)} EXCEPT {rows.format(other)}) AS r"

    async def compare(self, connection: Connection) -> Difference | None:
        key = self.model.key
        (counts,) = await connection.fetch(
            f"""
            SELECT count(*) FILTER (WHERE held IS NULL), count(*) FILTER (WHERE wanted IS NULL),
                count(*) FILTER (WHERE held AND wanted), min(concat_ws(' ', {key})) AS example
            FROM (SELECT *, true AS held FROM ({self._only_in(self.live, self.copy)}) AS a) AS a
            FULL JOIN
                (SELECT *, true AS wanted FROM ({self._only_in(self.copy, self.live)}) AS b) AS b
            USING ({key})
            """
        )
        return None if counts["example"] is None else Difference(self.model.table, *counts)

    async def mend(self, connection: Connection) -> None:
        table, key = self.model.table, self.model.key
        if table == "notices":
            await self._post_again(connection)
        else:
            await self._write_over(connection)
        await connection.execute(
            f"DELETE FROM {self.live} WHERE ({key}) IN ({self._only_in(self.live, self.copy)})"
        )
        if self.model.after_repair:
            await connection.execute(self.model.after_repair.format(schema=self.schema))

    async def _write_over(self, connection: Connection) -> None:
        key, carried = self.model.key, self.model.carried
        # A row that was lost is numbered afresh, and the copy has them oldest first.
        order = "ORDER BY number" if "number" in carried else ""
        columns = ", ".join([self.settled, *(name for name in carried if name != "number")])
        incoming = self.settled.replace(", ", ", excluded.")
        await connection.execute(
            f"""
            INSERT INTO {self.live} ({columns}) SELECT {columns} FROM {self.copy}
            WHERE ({key}) IN ({self._only_in(self.copy, self.live)}) {order}
            ON CONFLICT ({key}) DO UPDATE SET ({self.settled}) = ROW(excluded.{incoming})
            """
        )

    async def _post_again(self, connection: Connection) -> None:
        """Post lost notices at the end of their inboxes, ahead of any player's cursor."""
        lost = await connection.fetch(
            f"""
            SELECT player, game, slot FROM {self.copy}
            WHERE (game, slot) IN ({self._only_in(self.copy, self.live)})
            """
        )
        await connection.execute(f"SET LOCAL search_path = {self.schema}, pg_temp")
        await run_writes(connection, (notices.post(*row) for row in lost))


async def _compare_all(
    connection: Connection, progress: Progress
) -> list[tuple[_TableAndCopy, Difference]]:
    schema = quoted(await connection.fetchval("SELECT current_schema()"))
    columns = await tables_in(connection)
    await _replay_into_copies(connection, progress)
    found = []
    for model in READ_MODELS:
        if model.derived_by:
            await connection.execute(model.derived_by.format(schema="pg_temp"))
        await connection.execute(f"ANALYZE pg_temp.{model.table}")
        pair = _TableAndCopy(model, schema, columns[model.table])
        if difference := await pair.compare(connection):
            found.append((pair, difference))
    return found


async def _replay_into_copies(connection: Connection, progress: Progress) -> None:
    """Play the whole log into empty copies of the read models, which last for the transaction.

    The copies are temporary tables with the same names, which PostgreSQL finds first. So the very
    statements that keep the live tables fill them, and no projection is written twice.
    """
    for table in sorted(
        {name for model in READ_MODELS for name in (model.table, *model.side_tables)}
    ):
        await connection.execute(
            f"CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING ALL) ON COMMIT DROP"
        )
    streams = [row["stream"] for row in await connection.fetch(_OLDEST_FIRST)]
    async with connection.transaction():
        # Until this savepoint is released, a write to anything but a copy is an error.
        await connection.execute("SET TRANSACTION READ ONLY")
        for done, stream in enumerate(streams, 1):
            await kind_of(stream).replay(connection, stream, await log.read(connection, stream))
            progress(done, len(streams))
