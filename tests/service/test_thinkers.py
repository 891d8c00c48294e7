import asyncio
import os
import time
from types import SimpleNamespace

import pytest

from meldhall_engine.records import read_record
from meldhall_service import reviews
from meldhall_service.callers import ADMIN, Account, Caller
from meldhall_service.games import attendant, hosting, pondering
from meldhall_service.hall import wall_clock
from meldhall_service.lifecycle import open_hall
from meldhall_service.store import leasing
from meldhall_service.thinkers import Thinkers
from tests.support.halls import check_database, new_game, soon

pytestmark = pytest.mark.anyio

ANN = Account("ann")


def seated(bot):
    return dict.fromkeys("NESW", f"house:{bot}")


def hold_up(hall, monkeypatch):
    """Thoughts are counted, and wait at a gate."""
    run, gate, asked = hall.thinkers.run, asyncio.Event(), []

    async def held(account, work, view, rng):
        asked.append((view.game, view.turn))
        await gate.wait()
        return await run(account, work, view, rng)

    monkeypatch.setattr(hall.thinkers, "run", held)
    return gate, asked


async def test_a_thinker_is_a_lasting_process_of_low_priority_that_is_replaced_if_it_dies():
    thinkers = Thinkers(1)
    first = await thinkers.run(ANN, os.getpid)
    assert os.getpid() != first == await thinkers.run(ANN, os.getpid)
    assert await thinkers.run(ANN, os.nice, 0) == min(19, os.nice(0) + 10)
    with pytest.raises(ChildProcessError):
        await thinkers.run(ANN, os._exit, 1)
    second = await thinkers.run(ANN, os.getpid)
    endless = asyncio.ensure_future(thinkers.run(ANN, time.sleep, 600))
    await asyncio.sleep(0.1)
    await thinkers.close()
    with pytest.raises((ChildProcessError, asyncio.CancelledError)):
        await endless
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


async def test_a_turn_that_outlasts_its_lease_is_thought_about_once(database, monkeypatch):
    monkeypatch.setattr(pondering, "LEASE_MILLISECONDS", 3000)
    async with open_hall(database, "") as hall:
        gate, asked = hold_up(hall, monkeypatch)
        id_ = (await new_game(hall, seats=seated("expert"))).setup.id
        await soon(lambda: asyncio.sleep(0, asked))

        def due():
            return hall.pool.fetchval("SELECT due_at FROM streams WHERE id = $1", id_)

        # The lease is kept ahead of the clock, so no other worker takes the turn.
        for _ in range(2):
            leased = await due()
            assert await soon(due, lambda at, leased=leased: at != leased) > wall_clock()
        await attendant.attend(hall, id_)
        await asyncio.sleep(0.05)
        assert asked == [(id_, 0)]
        gate.set()
        await soon(lambda: hall.games.load(id_), lambda head: head.state.turn >= 3)
    assert len(asked) == len(set(asked))
    assert check_database(database)[id_].turn >= 3


async def test_a_crowd_of_thinking_bots_holds_up_no_other_game(database, monkeypatch):
    monkeypatch.setattr(leasing, "_AT_ONCE", 2)
    async with open_hall(database, "") as hall:
        _, asked = hold_up(hall, monkeypatch)
        for _ in range(3):
            await new_game(hall, seats=seated("expert"))
        await soon(lambda: asyncio.sleep(0, len(asked) == 3))
        id_ = (await new_game(hall, seats=seated("steady"))).setup.id
        await soon(lambda: hall.games.load(id_), lambda head: head.state.turn > 5)


async def test_nobody_can_fill_the_solvers_queue_for_anybody_else(database, monkeypatch):
    async def at_once(work, *arguments):
        return work(*arguments)

    # Threads would bring the requests to the queue in any order.
    monkeypatch.setattr(reviews, "asyncio", SimpleNamespace(to_thread=at_once))
    record = read_record("Trump: S\nN: KH 9D")
    ann, anns_bot = Caller("p_ann"), Caller("p_bot", owner="p_ann")
    async with open_hall(database, "") as hall:
        callers = [None] * 4 + [ann, anns_bot] * 4 + [Caller("p_bob")] + [ADMIN] * 9
        asks = [reviews.audit_hand(hall, caller, record, True) for caller in callers]
        replies = await asyncio.gather(*asks, return_exceptions=True)
        refused = [n for n, reply in enumerate(replies) if isinstance(reply, reviews.Busy)]
        assert refused == [3, 7, 8, 9, 10, 11, 21]
        assert (await reviews.audit_hand(hall, None, record, True)).review == replies[0].review


async def test_a_process_is_left_free_for_somebody_else():
    thinkers = Thinkers(1)
    endless = [asyncio.ensure_future(thinkers.run(ANN, time.sleep, 600)) for _ in range(3)]
    await asyncio.sleep(0)
    try:
        assert await thinkers.run(Account("bob"), abs, -2) == 2
    finally:
        await thinkers.close()
        await asyncio.gather(*endless, return_exceptions=True)


async def test_a_turn_stops_waiting_when_its_game_is_called_off(database, monkeypatch):
    monkeypatch.setattr(pondering, "LEASE_MILLISECONDS", 300)
    async with open_hall(database, "") as hall:
        _, asked = hold_up(hall, monkeypatch)
        id_ = (await new_game(hall, seats=seated("expert"))).setup.id
        await soon(lambda: asyncio.sleep(0, asked))
        await hosting.cancel(hall, ADMIN, id_)
        await soon(lambda: asyncio.sleep(0, not hall.pondering))
