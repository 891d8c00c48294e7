import pytest

from meldhall_engine.game import due
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.moves import Pass
from meldhall_service.callers import Caller
from meldhall_service.games import play
from meldhall_service.hall import wall_clock
from meldhall_service.lifecycle import open_hall
from tests.support.halls import check_database, new_game, soon

pytestmark = pytest.mark.anyio


async def test_the_time_that_the_server_was_down_costs_nobody_a_move(database):
    async with open_hall(database, "") as hall:
        game = await new_game(hall, clock=TimeControl(30, 0))

    hour = 3_600_000
    async with open_hall(database, "", lambda: wall_clock() + hour) as hall:
        head = await soon(lambda: hall.games.load(game.setup.id), lambda h: h.state != game)
        assert (head.state.turn, head.state.clock.timeouts[game.to_act]) == (0, 0)
        assert 25_000 < due(head.state) - hall.now() <= 30_000
        assert await hall.pool.fetchval("SELECT due_at FROM streams") == due(head.state)
    assert check_database(database)[game.setup.id] == head.state


async def test_a_move_that_waited_through_an_outage_costs_no_bank(database):
    asleep = [0]
    async with open_hall(database, "", lambda: wall_clock() + asleep[0]) as hall:
        game = await new_game(hall, clock=TimeControl(30, 10))
        asleep[0] = 3_600_000
        mover = Caller(game.setup.seats[game.to_act])
        seen = await play.make_move(hall, mover, game.setup.id, None, 0, Pass(), 0)
        assert seen.clock.bank_milliseconds[seen.seat] == 10_000
