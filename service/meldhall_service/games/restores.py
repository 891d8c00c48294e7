"""The public record of the times that this server went back to a backup."""

from contextlib import suppress
from datetime import datetime

import asyncpg
from msgspec import Struct

from meldhall_engine.game import Restore
from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Conflict
from meldhall_service.games.hosting import new_secret
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection
from meldhall_service.store.paging import Page, Window

_COLUMNS = "at, backup_at, checksum, hands_voided, twins_cancelled"
_SINCE_LAST_SECRET = """
    SELECT backup_at FROM restores
    WHERE at > (SELECT max(at) FROM events WHERE stream = $1 AND type = 'secret_committed')
    ORDER BY number DESC LIMIT 1
"""


class RestoreRecord(Struct):
    """Whatever happened between `backup_at` and `at` was lost."""

    at: datetime
    backup_at: datetime
    checksum: str
    hands_voided: int
    twins_cancelled: int


async def add(
    connection: Connection, at: int, backup_at: int, checksum: str, voided: int, cancelled: int
) -> RestoreRecord:
    sql = f"INSERT INTO restores ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5) RETURNING *"
    (row,) = await connection.fetch(sql, at, backup_at, checksum, voided, cancelled)
    return _record(row)


async def list_all(ctx: AppContext, window: Window) -> Page[RestoreRecord]:
    sql = "SELECT * FROM restores WHERE number < $1 ORDER BY number DESC LIMIT $2"
    rows = await ctx.db.fetch(sql, window.below, window.limit + 1)
    return window.of_rows(rows, lambda row: row["number"], _record)


async def renew_secret_after_restore(ctx: AppContext, game_id: str) -> None:
    """Give a finished game a fresh secret, if there has been a restore since it got its last.

    A restore leaves finished games alone, but a ruling may have one played on. Its next hand would
    then come from a secret that was in the backup.
    """
    while True:
        head = await ctx.games.load(game_id)
        backup_at = await ctx.db.fetchval(_SINCE_LAST_SECRET, game_id)
        if backup_at is None or head.state.end is None or head.state.setup.twin:
            return
        command = Restore(backup_at, new_secret(), new_secret(), at=ctx.now())
        # A ruling is carried out twice at once, by its request and by the outbox.
        with suppress(Conflict):
            await ctx.games.execute(game_id, command, only_at=head.tip)
            return


def _record(row: asyncpg.Record) -> RestoreRecord:
    return RestoreRecord(
        as_datetime(row["at"]),
        as_datetime(row["backup_at"]),
        row["checksum"],
        row["hands_voided"],
        row["twins_cancelled"],
    )
