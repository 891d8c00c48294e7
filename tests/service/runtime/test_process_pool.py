import asyncio
import os
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

from meldhall_engine.records import read_record
from meldhall_engine.refusals import Refusal
from meldhall_service.audits import reviews
from meldhall_service.games import hosting, house_bots, timers
from meldhall_service.lifecycle import open_context
from meldhall_service.runtime.callers import ADMIN, Account, Caller
from meldhall_service.runtime.process_pool import ProcessPool
from meldhall_service.store import leasing
from meldhall_service.store.clock import wall_clock
from tests.support.service import check_database, eventually_async, new_game

pytestmark = pytest.mark.anyio

ANN = Account("ann")


def seated(bot):
    return dict.fromkeys("NESW", f"house:{bot}")


def hold_up(ctx, monkeypatch):
    """Thoughts are counted, and wait at a gate."""
    run, gate, asked = house_bots.bot_processes(ctx).run, asyncio.Event(), []

    async def held(account, work, view, rng):
        asked.append((view.game, view.turn))
        await gate.wait()
        return await run(account, work, view, rng)

    monkeypatch.setattr(house_bots.bot_processes(ctx), "run", held)
    return gate, asked


async def test_a_child_is_a_lasting_process_of_low_priority_that_is_replaced_if_it_dies(tmp_path):
    pool = ProcessPool(1)
    first = await pool.run(ANN, os.getpid)
    assert os.getpid() != first == await pool.run(ANN, os.getpid)
    assert await pool.run(ANN, os.nice, 0) == min(19, os.nice(0) + 10)
    with pytest.raises(ChildProcessError):
        await pool.run(ANN, os._exit, 1)
    second = await pool.run(ANN, os.getpid)
    begun = tmp_path / "begun"
    work = f"open({str(begun)!r}, 'w').close(); import time; time.sleep(600)"
    endless = asyncio.ensure_future(pool.run(ANN, exec, work, {}))
    await eventually_async(lambda: asyncio.to_thread(begun.exists))
    await pool.close()
    with pytest.raises((ChildProcessError, asyncio.CancelledError)):
        await endless
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


async def test_a_turn_that_outlasts_its_lease_is_thought_about_once(database, monkeypatch):
    monkeypatch.setattr(house_bots, "LEASE_MILLISECONDS", 3000)
    async with open_context(database, "") as ctx:
        gate, asked = hold_up(ctx, monkeypatch)
        id_ = (await new_game(ctx, seats=seated("expert"))).setup.id
        await eventually_async(lambda: asyncio.sleep(0, asked))

        def due():
            return ctx.db.fetchval("SELECT due_at FROM streams WHERE id = $1", id_)

        # The lease is kept ahead of the clock, so no other worker takes the turn.
        for _ in range(2):
            leased = await due()
            await eventually_async(due, lambda at, leased=leased: leased != at > wall_clock())
        (thinking,) = house_bots.move_tasks(ctx).values()
        await timers.on_due(ctx, id_)
        assert (list(house_bots.move_tasks(ctx).values()), asked) == ([thinking], [(id_, 0)])
        gate.set()
        await eventually_async(lambda: ctx.games.load(id_), lambda head: head.state.turn >= 3)
    assert len(asked) == len(set(asked))
    assert check_database(database)[id_].turn >= 3


async def test_a_crowd_of_thinking_bots_holds_up_no_other_game(database, monkeypatch):
    monkeypatch.setattr(leasing, "_AT_ONCE", 2)
    async with open_context(database, "") as ctx:
        _, asked = hold_up(ctx, monkeypatch)
        for _ in range(3):
            await new_game(ctx, seats=seated("expert"))
        await eventually_async(lambda: asyncio.sleep(0, len(asked) == 3))
        id_ = (await new_game(ctx, seats=seated("steady"))).setup.id
        await eventually_async(lambda: ctx.games.load(id_), lambda head: head.state.turn > 5)


async def test_nobody_can_fill_the_solvers_queue_for_anybody_else(database, monkeypatch):
    async def at_once(work, *arguments):
        return work(*arguments)

    # Threads would bring the requests to the queue in any order.
    monkeypatch.setattr(reviews, "asyncio", SimpleNamespace(to_thread=at_once))
    record = read_record("Trump: S\nN: KH 9D")
    ann, anns_bot = Caller("p_ann"), Caller("p_bot", owner="p_ann")
    async with open_context(database, "") as ctx:
        callers = [None] * 4 + [ann, anns_bot] * 4 + [Caller("p_bob")] + [ADMIN] * 9
        asks = [reviews.audit_hand(ctx, caller, record, True) for caller in callers]
        replies = await asyncio.gather(*asks, return_exceptions=True)
        refused = [n for n, reply in enumerate(replies) if isinstance(reply, reviews.SolverBusy)]
        assert refused == [3, 7, 8, 9, 10, 11, 21]
        assert (await reviews.audit_hand(ctx, None, record, True)).review == replies[0].review


async def test_a_process_is_left_free_for_somebody_else():
    pool = ProcessPool(1)
    endless = [asyncio.ensure_future(pool.run(ANN, time.sleep, 600)) for _ in range(3)]
    await asyncio.sleep(0)
    try:
        assert await pool.run(Account("bob"), abs, -2) == 2
    finally:
        await pool.close()
        await asyncio.gather(*endless, return_exceptions=True)


async def test_a_turn_stops_waiting_when_its_game_is_called_off(database, monkeypatch):
    monkeypatch.setattr(house_bots, "LEASE_MILLISECONDS", 300)
    async with open_context(database, "") as ctx:
        _, asked = hold_up(ctx, monkeypatch)
        id_ = (await new_game(ctx, seats=seated("expert"))).setup.id
        await eventually_async(lambda: asyncio.sleep(0, asked))
        await hosting.cancel(ctx, ADMIN, id_)
        await eventually_async(lambda: asyncio.sleep(0, not house_bots.move_tasks(ctx)))


async def test_a_refusal_comes_back_from_a_child_which_is_then_used_again():
    pool = ProcessPool(1)
    child = await pool.run(ANN, os.getpid)
    with pytest.raises(Refusal, match="no tricks"):
        await pool.run(ANN, read_record, "")
    assert await pool.run(ANN, os.getpid) == child
    await pool.close()


async def test_a_child_that_is_not_reused_ends_after_its_job():
    pool = ProcessPool(1, niceness=0, reuse=False)
    child = await pool.run(ANN, os.getpid)
    await eventually_async(lambda: asyncio.sleep(0, not psutil.pid_exists(child)))
    await pool.close()


PARENT = """
import asyncio, os, sys
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.process_pool import ProcessPool

async def main():
    pool = ProcessPool(2)
    say_so_and_sleep = "print('busy', flush=True); import time; time.sleep(600)"
    await asyncio.gather(
        pool.run(Account("ann"), os.getpid), pool.run(Account("ann"), exec, say_so_and_sleep, {})
    )

asyncio.run(main())
"""


async def test_children_ignore_the_working_folder_and_end_with_a_killed_parent(tmp_path):
    (tmp_path / "signal.py").write_text("raise SystemExit('imported from the working folder')")
    (script := tmp_path / "elsewhere" / "parent.py").parent.mkdir()
    script.write_text(PARENT)
    with subprocess.Popen([sys.executable, script], cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        try:
            assert parent.stdout.readline().strip() == b"busy"
            children = psutil.Process(parent.pid).children()
        finally:
            parent.kill()
    assert len(children) >= 2

    def has_ended(child):
        with suppress(psutil.NoSuchProcess):
            return child.status() == psutil.STATUS_ZOMBIE
        return True

    await eventually_async(lambda: asyncio.sleep(0, all(map(has_ended, children))))
