import asyncio

import pytest

from meldhall_service.store import outbox
from meldhall_service.store.connector import Connector
from meldhall_service.store.wakeups import Wakeups
from tests.support.service import eventually_async

pytestmark = pytest.mark.anyio


class Slow(outbox.Job, frozen=True, tag="slow"):
    is_low_priority = True
    number: int


class Urgent(outbox.Job, frozen=True, tag="urgent"):
    pass


async def test_a_backlog_of_low_priority_jobs_holds_up_no_other(database):
    db, wakeups = await Connector(database).pool(), Wakeups()
    urgent_done, may_go_on, begun = asyncio.Event(), asyncio.Event(), []

    async def slow(job):
        begun.append(job.number)
        await may_go_on.wait()

    async def urgent(job):
        urgent_done.set()

    for job in [*map(Slow, range(70)), Urgent()]:
        sql, arguments = outbox.enqueue(job)
        await db.execute(sql, *arguments)
    running = asyncio.create_task(outbox.run(db, wakeups, lambda: 1, {Slow: slow, Urgent: urgent}))
    try:
        await eventually_async(lambda: db.fetchval("SELECT count(*) = 70 FROM outbox"))
        assert (urgent_done.is_set(), sorted(begun)) == (True, [0, 1])
        may_go_on.set()
        await eventually_async(lambda: db.fetchval("SELECT count(*) = 0 FROM outbox"))
        assert sorted(begun) == list(range(70))
    finally:
        may_go_on.set()
        wakeups.close()
        await running
        await db.close()
