import asyncio
import time

import pytest

from meldhall_service.runtime import fair_shares as module
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.fair_shares import CpuTimed, Shares

pytestmark = pytest.mark.anyio

ANN, BOB, DIRECTOR = Account("ann"), Account("bob"), Account("director", first=True)


async def seconds_for_20_of_work(account, others, monkeypatch):
    """On a clock that only working and waiting move."""
    now = [0.0]

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(module.asyncio, "sleep", sleep)
    shares = Shares(lambda: now[0])
    for _ in range(2000):
        for other in others:
            assert not shares.of(other).must_wait
        share = shares.of(account)
        await share.wait()
        now[0] += 0.01
        share.charge(0.01)
    return now[0]


@pytest.mark.parametrize(
    ("account", "others", "seconds"), [(ANN, [], 20), (DIRECTOR, [BOB], 20), (ANN, [BOB], 95)]
)
async def test_beside_others_an_account_gets_one_second_and_then_a_fifth_of_the_time(
    account, others, seconds, monkeypatch
):
    took = await seconds_for_20_of_work(account, others, monkeypatch)
    assert took == pytest.approx(seconds, rel=0.03)


async def test_work_is_timed_and_waiting_is_not(monkeypatch):
    spent = [0.0]
    monkeypatch.setattr(time, "thread_time", lambda: spent[0])
    gate = asyncio.Event()

    async def work():
        spent[0] += 1
        await gate.wait()
        spent[0] += 2
        return "done"

    timed = CpuTimed(work())
    running = asyncio.ensure_future(timed)
    await asyncio.sleep(0)
    spent[0] += 100
    gate.set()
    assert (await running, timed.seconds) == ("done", 3)


async def test_one_long_job_delays_the_accounts_next_moves_by_seconds_at_most(monkeypatch):
    now = [0.0]

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(module.asyncio, "sleep", sleep)
    shares = Shares(lambda: now[0])
    shares.of(BOB)
    share = shares.of(ANN)
    share.charge(60)
    for _ in range(64):
        await share.wait()
        share.charge(0.0005)
    assert 3 <= now[0] < 4


async def test_work_that_another_share_pays_for_is_not_charged_to_the_request(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(module.time, "thread_time", lambda: now[0])
    charged, host = [], Shares().of(BOB)
    monkeypatch.setattr(host, "charge", charged.append)

    async def request():
        now[0] += 1
        with host.paying():
            now[0] += 10
        await asyncio.sleep(0)
        now[0] += 2

    work = CpuTimed(request())
    await work
    assert (work.seconds, charged) == (3, [10])
