"""Before a worker has checked its cache. tests/faults/test_standby.py has a real failover."""

import pytest

from meldhall_engine.moves import Bid, Pass
from meldhall_service.runtime.context import AppContext
from tests.support.service import check_database, move_in, new_game

pytestmark = pytest.mark.anyio

LOSE_THE_LAST_EVENT = """
    SET LOCAL session_replication_role = replica;
    DELETE FROM events WHERE version = (SELECT version FROM streams);
    UPDATE streams SET version = version - 1
"""


@pytest.fixture
async def forked(ctx):
    """A worker that remembers a pass where the database now has a bid, and the game."""
    one, other, game = AppContext(ctx.db, ""), AppContext(ctx.db, ""), await new_game(ctx)
    await one.games.execute(game.setup.id, move_in(game, Pass()))
    await ctx.db.execute(LOSE_THE_LAST_EVENT)
    return one, (await other.games.execute(game.setup.id, move_in(game, Bid(300)))).state


async def test_an_event_that_is_gone_is_not_served(forked):
    worker, game = forked
    assert (await worker.games.load(game.setup.id)).state == game


async def test_nothing_is_chained_to_an_event_that_is_gone(forked, database):
    worker, game = forked
    head = await worker.games.execute(game.setup.id, move_in(game, Pass()))
    assert check_database(database) == {game.setup.id: head.state}
