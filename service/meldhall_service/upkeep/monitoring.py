"""How far behind the background work is. Any worker gives the same answer."""

import asyncio
from typing import NamedTuple

from meldhall_service.runtime.context import AppContext


class Backlog(NamedTuple):
    jobs_waiting: int
    jobs_failing: int
    streams_overdue: int


async def backlog(ctx: AppContext) -> Backlog:
    async with asyncio.timeout(2):
        row = await ctx.db.fetchrow(
            """
        SELECT count(*), count(last_error),
            (SELECT count(*) FROM streams WHERE due_at < $1 - 1000::bigint)
        FROM outbox WHERE waits_for IS NULL
        """,
            ctx.now(),
        )
    assert row is not None
    return Backlog(*row)
