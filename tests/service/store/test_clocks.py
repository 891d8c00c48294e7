"""Sleep, outages and wrong dates, as each thing that keeps time meets them."""

import time

import pytest

from meldhall_engine.game import due
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.moves import Pass
from meldhall_service.games import play
from meldhall_service.lifecycle import open_context
from meldhall_service.runtime.callers import Caller
from tests.support.clocks import HOUR, MINUTE, YEAR, FakeMachine
from tests.support.service import check_database, eventually_async, new_game

pytestmark = pytest.mark.anyio


@pytest.fixture
def machine():
    return FakeMachine()


def time_left(ctx, game):
    async def look():
        return due((await ctx.games.load(game.setup.id)).state) - ctx.now()

    return look


def whole(left):
    """Of a turn of ten minutes, allowing for a slow test."""
    return 8 * MINUTE < left <= 10 * MINUTE + 500


async def timed_game(ctx):
    return await new_game(ctx, clock=TimeControl(600, 0))


async def test_the_time_that_the_server_was_down_costs_nobody_a_move(database, machine):
    async with open_context(database, "", machine.clock()) as ctx:
        game = await timed_game(ctx)
    machine.sleep(HOUR)
    async with open_context(database, "", machine.clock()) as ctx:
        await eventually_async(time_left(ctx, game), whole)
        state = (await ctx.games.load(game.setup.id)).state
        assert (state.turn, state.clock.timeouts[game.to_act]) == (0, 0)
        await eventually_async(
            lambda: ctx.db.fetchval("SELECT due_at = $1 FROM streams", due(state))
        )
    assert check_database(database)[game.setup.id].turn == 0


async def test_a_move_that_waited_through_a_sleep_costs_no_bank(database, machine):
    async with open_context(database, "", machine.clock()) as ctx:
        game = await new_game(ctx, clock=TimeControl(30, 10))
        machine.sleep(HOUR)
        mover = Caller(game.setup.seats[game.to_act])
        seen = await play.make_move(ctx, mover, play.SentMove(game.setup.id, None, 0, Pass()))
        assert seen.clock.bank_milliseconds[seen.seat] == 10_000


async def test_workers_take_the_date_from_the_database(database, monkeypatch):
    true, began = time.time_ns, time.time_ns() // 1_000_000
    monkeypatch.setattr(time, "time_ns", lambda: true() + YEAR * 1_000_000)
    async with open_context(database, "") as ctx:
        assert 0 <= ctx.now() - began < 5 * MINUTE


async def test_a_clock_is_put_right_though_a_late_worker_still_wrote_the_wrong_year(
    database, machine
):
    async with open_context(database, "", machine.clock()):
        pass
    machine.error = YEAR
    async with open_context(database, "", machine.clock()) as ctx:
        game = await timed_game(ctx)
        late_write = f"UPDATE streams SET due_at = {machine.true() + YEAR}"
        # The setback's own call of the sweeper passes over a stream that is being written.
        async with ctx.db.acquire() as late, late.transaction():
            await late.execute(late_write)
            machine.error = 0
            await eventually_async(
                ctx.heartbeat.reading, lambda read: read.at - machine.true() < MINUTE
            )
        await eventually_async(time_left(ctx, game), whole)


async def test_every_worker_comes_back_from_a_start_under_the_wrong_year(database, machine):
    async with open_context(database, "", machine.clock()) as ctx:
        before = await timed_game(ctx)
    machine.error = YEAR
    async with (
        open_context(database, "", machine.clock()) as one,
        open_context(database, "", machine.clock()) as other,
    ):
        await eventually_async(time_left(one, before), whole)
        during = await timed_game(other)
        machine.error = 0
        for ctx in (one, other):
            await eventually_async(
                ctx.heartbeat.reading, lambda read: read.at - machine.true() < MINUTE
            )
        for game in (before, during, await timed_game(one)):
            await eventually_async(time_left(one, game), whole)
        machine.sleep(HOUR)
        for game in (before, during):
            await eventually_async(time_left(other, game), whole)
    assert {game.turn for game in check_database(database).values()} == {0}
