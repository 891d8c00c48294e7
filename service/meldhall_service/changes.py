"""Telling a page that the tournament, game or dispute that it shows has changed."""

from collections.abc import AsyncIterator

from meldhall_engine.refusals import NotFound
from meldhall_service.hall import Hall
from meldhall_service.ids import could_be_id

_QUIET_SECONDS = 15


async def version(hall: Hall, stream: str) -> int:
    # A game that is still an invitation counts downwards, so that its start is a change too.
    sql = """
        SELECT coalesce(
            (SELECT version FROM streams WHERE id = $1),
            (SELECT -version FROM invitations WHERE game = $1)
        )
    """
    found: int | None = await hall.pool.fetchval(sql, stream) if could_be_id(stream) else None
    if found is None:
        raise NotFound("unknown_stream", "There is no such tournament, game or dispute.")
    return found


async def follow(hall: Hall, stream: str, seen: int) -> AsyncIterator[int | None]:
    """Each newer version, and None when it has been quiet for a while."""
    while not hall.wakeups.closed:
        latest = await hall.wakeups.until(
            stream, _QUIET_SECONDS, lambda: version(hall, stream), seen.__ne__
        )
        yield None if latest == seen else latest
        seen = latest
