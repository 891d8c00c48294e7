import pytest

from meldhall_engine.game import due
from meldhall_engine.game.clock import TimeControl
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
