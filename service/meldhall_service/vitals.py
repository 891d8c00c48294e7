"""How far behind the background work is. Any worker gives the same answer."""

import asyncio
from typing import NamedTuple

from meldhall_service.hall import Hall


class Backlog(NamedTuple):
    jobs_waiting: int
    jobs_failing: int
    streams_overdue: int


async def backlog(hall: Hall) -> Backlog:
    async with asyncio.timeout(2):
        row = await hall.pool.fetchrow(
            """
        SELECT count(*), count(last_error),
            (SELECT count(*) FROM streams WHERE due_at < $1 - 1000::bigint)
        FROM outbox WHERE waits_for IS NULL
        """,
            hall.now(),
        )
    assert row is not None
    return Backlog(*row)
