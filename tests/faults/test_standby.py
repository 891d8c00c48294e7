"""A real primary and standby, under workers that are never restarted."""

import asyncio
import shutil
import sys
from contextlib import suppress

import pytest

from meldhall_service.lifecycle import open_context
from meldhall_service.local.supervised import make_socket_folder
from meldhall_service.projections import notices
from meldhall_service.store.connector import Connector
from meldhall_service.store.database import DATABASE_DOWN
from meldhall_service.store.migrate import migrate
from meldhall_service.store.paging import Window
from tests.faults.postgres import Postgres
from tests.support.service import check_database, eventually_async, move_in, new_game, new_player

pytestmark = [
    pytest.mark.slow,
    pytest.mark.anyio,
    pytest.mark.skipif(sys.platform != "linux", reason="The rig uses prctl and /proc."),
]

RENAME = "UPDATE players SET name = 'Unsafe' WHERE id = 'house:steady'"
RENAMED = "SELECT count(*) FROM players WHERE name = 'Unsafe'"
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture
async def postgres():
    folder = make_socket_folder()
    folder.chmod(0o711)
    postgres = Postgres(folder)
    # So that the standby is named first in the URL.
    postgres.nodes.reverse()
    try:
        await postgres.start()
        await migrate(postgres.url)
        yield postgres
    finally:
        await postgres.stop()
        shutil.rmtree(folder)


async def test_a_commit_that_the_standby_lacks_is_never_shown(postgres):
    primary, standby = postgres.nodes
    pool = await Connector(f"{postgres.url}&connect_timeout=2").pool()
    await standby.stop()
    renaming = asyncio.create_task(pool.execute(RENAME))
    await eventually_async(lambda: primary.ask(WAITING))
    # As when its 30 seconds are up. This returns once the driver has done with the connection.
    renaming.cancel()
    await asyncio.wait([renaming])
    assert (await primary.ask(WAITING), await primary.ask(RENAMED)) == (1, 0)

    # A restart makes PostgreSQL show it, to whoever does not wait for the standby.
    await primary.stop()
    await primary.start(postgres.settings)
    assert await primary.ask(RENAMED) == 1
    for _ in range(2):
        with pytest.raises(DATABASE_DOWN):
            await pool.fetchval(RENAMED)
    await eventually_async(lambda: primary.ask(WAITING), lambda left_behind: left_behind == 0)
    await standby.start(postgres.settings)
    await postgres.standby_in_step()
    assert await pool.fetchval(RENAMED) == 1
    await pool.close()


async def test_workers_notice_lost_commits_and_the_hand_that_was_seen_is_dealt_afresh(postgres):
    primary, standby = postgres.nodes
    async with open_context(postgres.url, "") as ctx:
        seats = {seat: await new_player(ctx) for seat in "NESW"}
        touched, untouched = await new_game(ctx, seats=seats), await new_game(ctx, seats=seats)
        # From here on, the standby is asynchronous and gets nothing.
        await standby.stop()
        await primary.stop()
        await primary.start(postgres.settings | {"synchronous_standby_names": ""})
        await eventually_async(lambda: answer(ctx.games.load(touched.setup.id)))
        game = touched
        for _ in range(3):
            game = (await ctx.games.execute(game.setup.id, move_in(game))).state
        await new_game(ctx, seats=seats)
        cursors = {
            p: (await notices.Inboxes(ctx.db).read(p, Window(0, 99)))[1] for p in seats.values()
        }

        await primary.stop()
        await standby.start(postgres.settings | {"synchronous_standby_names": ""})
        await standby.ask("SELECT pg_promote()")
        await eventually_async(lambda: standby.ask("SELECT count(*) FROM restores"))

        stored = check_database(standby.url)
        assert stored.keys() == {touched.setup.id, untouched.setup.id}
        assert stored[untouched.setup.id].hand == untouched.hand
        assert stored[touched.setup.id].hand.number == 2
        for id_, game in stored.items():
            assert (await ctx.games.load_cached(id_)).state == game
            player = seats[game.to_act]
            told, _ = await notices.Inboxes(ctx.db).read(player, Window(cursors[player], 99))
            assert (id_, "turn") in [(each.game, each.slot) for each in told]


async def answer(asking):
    with suppress(*DATABASE_DOWN):
        return await asking
    return None
