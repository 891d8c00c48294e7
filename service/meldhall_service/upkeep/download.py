"""A backup that the administrator takes over HTTP."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import IO, NamedTuple

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_service.accounts import issuers
from meldhall_service.games.backup_alerts import alert_live_games
from meldhall_service.projections.game_list import IS_LIVE
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.upkeep.backup import back_up

_CHUNK = 1 << 18

_log = logging.getLogger(__name__)


class Download(NamedTuple):
    name: str
    size: int
    chunks: AsyncIterator[bytes]


async def download(ctx: AppContext, caller: Caller) -> Download:
    """Make a backup to send, in a temporary file so that a slow reader holds no snapshot open."""
    if not caller.is_admin:
        raise Forbidden("not_admin", "Only the administrator takes a backup.")
    await _check_not_playing(ctx)
    now = ctx.now()
    with ExitStack() as stack:
        file = stack.enter_context(tempfile.TemporaryFile())
        async with ctx.db.acquire() as connection:
            await back_up(connection, file, now)
        # Only now is it known which games the file holds. Nobody has it until they have been told.
        await _check_not_playing(ctx)
        tables = await alert_live_games(ctx)
        stack.pop_all()
    _log.warning("The administrator downloaded a backup, with the cards of %d live games.", tables)
    return Download(f"meldhall-{as_datetime(now):%Y-%m-%d-%H%M}.backup", file.tell(), _chunks(file))


async def _check_not_playing(ctx: AppContext) -> None:
    own = await issuers.own_players(ctx, ADMIN)
    sql = f"SELECT id FROM games WHERE {IS_LIVE} AND players && $1 LIMIT 1"
    if game := await ctx.db.fetchval(sql, list(own)):
        raise Conflict(
            "administrator_plays",
            f"A backup holds every hand, and you are playing at /games/{game}. Download it once"
            " that game has ended or been called off.",
        )


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, _CHUNK):
            yield chunk
