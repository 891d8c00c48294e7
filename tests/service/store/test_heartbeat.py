import asyncio

import pytest

from meldhall_service.store.clock import Clock
from meldhall_service.store.connector import Connector
from meldhall_service.store.heartbeat import Heartbeat

pytestmark = pytest.mark.anyio

WAITING = "SELECT EXISTS (SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid)))"


async def test_dating_an_outage_does_not_deadlock_with_a_batch_of_moves(database):
    async with await Connector(database).pool() as pool, pool.acquire() as mover:
        await pool.execute("INSERT INTO heartbeat VALUES (true, 0)")
        await pool.execute("INSERT INTO streams VALUES ('b', 1, 20000), ('a', 1, 30000)")
        async with mover.transaction():
            await mover.execute("UPDATE streams SET version = 2 WHERE id = 'a'")
            beat = asyncio.create_task(Heartbeat(pool, Clock(lambda: 0, lambda: 10_000)).outages())
            while not (beat.done() or await mover.fetchval(WAITING)):
                await asyncio.sleep(0.01)
            await mover.execute("UPDATE streams SET version = 2 WHERE id = 'b'")
        assert await beat == ((0, 10_000),)
        assert await pool.fetchval("SELECT due_at FROM streams WHERE id = 'b'") == 10_000
