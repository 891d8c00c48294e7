"""Telling a page that the tournament, game or dispute that it shows has changed."""

from collections.abc import AsyncIterator

from meldhall_engine.refusals import NotFound
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.ids import could_be_id

_QUIET_SECONDS = 15


async def current_version(ctx: AppContext, stream: str) -> int:
    """A number that changes whenever the stream does."""
    # A game that is still an invitation counts downwards, so that its start is a change too.
    sql = """
        SELECT coalesce(
            (SELECT version FROM streams WHERE id = $1),
            (SELECT -version FROM invitations WHERE game = $1)
        )
    """
    found: int | None = await ctx.db.fetchval(sql, stream) if could_be_id(stream) else None
    if found is None:
        raise NotFound("unknown_stream", "There is no such tournament, game or dispute.")
    return found


async def follow_versions(ctx: AppContext, stream: str, seen: int) -> AsyncIterator[int | None]:
    """Yield each newer version of a stream, and None when it has been quiet for a while."""
    while not ctx.wakeups.closed:
        latest = await ctx.wakeups.until(
            stream, _QUIET_SECONDS, lambda: current_version(ctx, stream), seen.__ne__
        )
        yield None if latest == seen else latest
        seen = latest
