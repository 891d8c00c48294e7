import asyncio
import time

import pytest

from meldhall_service.store import watchdog
from meldhall_service.store.connector import Connector

pytestmark = pytest.mark.anyio


async def test_a_worker_that_is_held_up_does_not_blame_the_database(database, monkeypatch):
    monkeypatch.setattr(watchdog, "_ANSWER_SECONDS", 0.015)
    monkeypatch.setattr(watchdog, "_TICKS", 1000)
    monkeypatch.setattr(watchdog, "_MISSES", 1)
    dog = watchdog.Watchdog()
    watching = asyncio.create_task(dog.run(Connector(database)))
    turns_after_connecting = 0
    while turns_after_connecting < 10:
        time.sleep(0.02)  # Each turn of the loop outlasts the whole limit.
        await asyncio.sleep(0)
        assert not dog.is_silent
        turns_after_connecting += dog.reconnected.is_set()
    watching.cancel()
    await asyncio.wait([watching])
