import asyncio

import pytest

from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.fair_queue import FairQueue

pytestmark = pytest.mark.anyio


async def order_served(names):
    """A letter for each piece of work, as it arrives. A capital goes first."""
    queue, served = FairQueue(1, 1), []

    async def work(name):
        async with queue.place(Account(name, first=name.isupper())):
            served.append(name)
            await asyncio.sleep(0)

    await asyncio.gather(*map(work, names))
    assert queue.count() == 0
    return "".join(served)


async def test_accounts_take_turns_however_much_each_has_waiting():
    assert await order_served("aaaaabbc") == "abcabaaa"


async def test_a_director_goes_first():
    assert await order_served("abcDD") == "aDDbc"


async def test_a_director_does_not_shut_others_out():
    assert (await order_served("D" * 30 + "a")).index("a") <= 10


async def test_work_that_gives_up_loses_no_place():
    queue, ann = FairQueue(1, 1), Account("ann")

    async def work():
        async with queue.place(ann):
            pass

    async with queue.place(ann):
        waiting, called = asyncio.create_task(work()), asyncio.create_task(work())
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
    called.cancel()
    await asyncio.wait([called])
    await asyncio.wait_for(work(), 30)
    assert queue.count() == 0
