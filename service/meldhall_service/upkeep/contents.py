"""Whose data a database or a backup holds, and how much, so that the two can be compared."""

from hashlib import sha256
from typing import NamedTuple

from meldhall_service.store.database import Connection
from meldhall_service.upkeep.backup_file import Reader
from meldhall_service.upkeep.connection import quoted, tables_in
from meldhall_service.upkeep.tables import READ_MODELS

# These follow from the log, or change while nobody uses the server.
_UNREMARKABLE = {"events", "heartbeat", "outages", "outbox", "conduct_changes"} | {
    each.table for each in READ_MODELS
}


class ContentsSummary(NamedTuple):
    """How much a database holds. `server` stands for its signing key, and survives a restore."""

    server: str
    events: int
    players: int
    last_restore: int

    @property
    def is_empty(self) -> bool:
        return not (self.events or self.players)


async def of_database(connection: Connection) -> ContentsSummary:
    tables = await tables_in(connection)

    async def figure(table: str, expression: str) -> int:
        sql = f"SELECT {expression} FROM {table}"
        return int(await connection.fetchval(sql) or 0) if table in tables else 0

    keys = await connection.fetch("SELECT id FROM signing_keys") if "signing_keys" in tables else []
    return ContentsSummary(
        _server_id([key["id"] for key in keys]),
        await figure("streams", "sum(version)"),
        await figure("players", "count(*) FILTER (WHERE id LIKE 'p%')"),
        await figure("restores", "max(at)"),
    )


def of_backup(backup: Reader) -> ContentsSummary:
    """Count what a backup holds, reading it to its end."""
    wanted = {"signing_keys": "id", "streams": "version", "players": "id", "restores": "at"}
    found: dict[str, list[str]] = {table: [] for table in wanted}
    for table, row in backup.rows(*wanted):
        found[table].append(row[wanted[table]])
    return ContentsSummary(
        _server_id(found["signing_keys"]),
        sum(map(int, found["streams"])),
        sum(id_.startswith("p") for id_ in found["players"]),
        max(map(int, found["restores"]), default=0),
    )


async def fingerprint(connection: Connection) -> str:
    """Return a digest that changes whenever there is something new to back up."""
    marks = [await connection.fetchval("SELECT sum(version) FROM streams")]
    for table in sorted((await tables_in(connection)).keys() - _UNREMARKABLE):
        # Every start may give the administrator a sign-in link.
        where = "player IS NOT NULL" if table == "passes" else "true"
        # A row's xmin is the transaction that last wrote it.
        sql = f"SELECT ARRAY[count(*), sum(xmin::text::bigint)] FROM {quoted(table)} WHERE {where}"
        marks.append(await connection.fetchval(sql))
    return sha256(repr(marks).encode()).hexdigest()


def _server_id(keys: list[str]) -> str:
    return sha256(min(keys, default="").encode()).hexdigest()[:8]
