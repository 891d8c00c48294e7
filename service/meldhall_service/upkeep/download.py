"""A backup that the administrator takes over HTTP."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import IO, NamedTuple

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Forbidden
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.upkeep.backup import back_up

_CHUNK = 1 << 18

_log = logging.getLogger(__name__)


class Download(NamedTuple):
    name: str
    size: int
    chunks: AsyncIterator[bytes]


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
