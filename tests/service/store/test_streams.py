import asyncio

import asyncpg
import pytest

from meldhall_engine.moves import Bid, Pass
from meldhall_engine.refusals import Conflict
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log, outbox
from meldhall_service.store.connector import Connector
from meldhall_service.store.database import Write
from meldhall_service.store.migrate import migrate
from meldhall_service.store.wakeups import Wakeups
from tests.support.servers import sql
from tests.support.service import check_database, eventually_async, move_in, new_game

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    "statement", ["UPDATE events SET actor = 'x'", "DELETE FROM events", "TRUNCATE events"]
)
async def test_the_database_itself_refuses_to_change_an_event(ctx, statement):
    await new_game(ctx)
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await ctx.db.execute(statement)


@pytest.mark.smoke
async def test_two_workers_racing_for_each_turn_store_one_move(ctx, database):
    other = AppContext(ctx.db, "")
    for _ in range(20):
        game = await new_game(ctx)
        await other.games.load(game.setup.id)
        outcomes = await asyncio.gather(
            ctx.games.execute(game.setup.id, move_in(game, Pass())),
            other.games.execute(game.setup.id, move_in(game, Bid(250, entropy="two events"))),
            return_exceptions=True,
        )
        assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 1
    assert {game.turn for game in check_database(database).values()} == {1}


async def test_a_losing_append_stores_neither_its_later_events_nor_its_side_rows(ctx):
    stream = (await new_game(ctx)).setup.id
    *_, before, last = await log.read(ctx.db, stream)
    records = log.chain(stream, log.Tip(before.version, before.hash), [Pass(), Pass()], 0, "late")
    side_row = Write("INSERT INTO inboxes VALUES ($1, 1)", ("loser",))
    assert not await ctx.appender.append(log.Append(stream, records, writes=[side_row]))
    assert (await log.read(ctx.db, stream))[-1] == last
    assert not await ctx.db.fetch("SELECT FROM inboxes WHERE player = 'loser'")


async def test_a_worker_with_a_stale_cache_catches_up_before_refusing_a_move(ctx):
    other, game = AppContext(ctx.db, ""), await new_game(ctx)
    await other.games.load(game.setup.id)
    game = (await ctx.games.execute(game.setup.id, move_in(game))).state
    assert (await other.games.execute(game.setup.id, move_in(game))).state.turn == 2


async def test_moves_in_different_games_share_a_commit_and_a_bad_one_fails_alone(ctx):
    games = [await new_game(ctx) for _ in range(8)]
    await asyncio.gather(*(ctx.games.execute(game.setup.id, move_in(game)) for game in games))
    commits = "SELECT count(DISTINCT xmin::text) FROM events WHERE type = 'passed'"
    assert await ctx.db.fetchval(commits) == 1

    games = [(await ctx.games.load(game.setup.id)).state for game in games]
    extras = [[Write("SELECT 1 / $1::int", (n,))] for n in range(8)]
    outcomes = await asyncio.gather(
        *(
            ctx.games.execute(g.setup.id, move_in(g), *w)
            for g, w in zip(games, extras, strict=True)
        ),
        return_exceptions=True,
    )
    assert isinstance(outcomes[0], asyncpg.DivisionByZeroError)
    assert [(await ctx.games.load(g.setup.id)).state.turn for g in games] == [1] + [2] * 7


class Chore(outbox.Job, frozen=True, tag="chore"):
    name: str


async def test_a_failing_job_is_kept_and_tried_again_without_blocking_the_rest(database):
    pool, wakeups, done, now = await Connector(database).pool(), Wakeups(), [], [0]

    async def handle(job):
        if job.name == "fails" and not now[0]:
            raise RuntimeError("not yet")
        done.append(job.name)

    for name in ("fails", "works"):
        statement, arguments = outbox.enqueue(Chore(name))
        await pool.execute(statement, *arguments)
    running = asyncio.create_task(outbox.run(pool, wakeups, lambda: now[0], {Chore: handle}))
    errors = "SELECT array_agg(last_error) FROM outbox"
    await eventually_async(lambda: pool.fetchval(errors), lambda seen: seen == ["RuntimeError"])
    now[0] = 1000
    await eventually_async(lambda: pool.fetchval(errors), lambda seen: seen is None)
    wakeups.close()
    await running
    await pool.close()
    assert done == ["works", "fails"]


async def test_a_database_from_a_newer_version_is_refused(database):
    sql(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Conflict, match="newer Meldhall"):
        await migrate(database)
