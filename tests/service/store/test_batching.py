"""Requests that arrive together share a query or a statement, and none gets another's answer."""

import asyncio
from types import SimpleNamespace

import pytest

from meldhall_service.accounts import players, tokens
from meldhall_service.projections import notices
from meldhall_service.runtime.callers import ADMIN, Unauthenticated
from meldhall_service.store import appender
from meldhall_service.store.batched_lookups import BatchedLookups
from meldhall_service.store.paging import Window
from tests.support.service import eventually_async, move_in, new_game

pytestmark = pytest.mark.anyio


async def test_tokens_looked_up_together_each_get_their_own_answer(ctx):
    fields = {"name": "Ann", "kind": "human", "owner": None}
    kept, director, revoked = [
        await players.register(ctx, ADMIN, None, director=flag, **fields)
        for flag in (False, True, False)
    ]
    await tokens.authenticate(ctx, revoked.token)
    await ctx.db.execute("UPDATE tokens SET revoked_at = 1 WHERE player = $1", revoked.id)
    asked = (kept.token, revoked.token, director.token, kept.token)
    first, second, *others = await asyncio.gather(
        *(tokens.authenticate(ctx, token) for token in asked), return_exceptions=True
    )
    assert isinstance(second, Unauthenticated)
    found = [(caller.id, caller.director) for caller in (first, *others)]
    assert found == [(kept.id, False), (director.id, True), (kept.id, False)]


async def test_a_look_up_never_shares_a_query_that_began_before_it(ctx):
    await ctx.db.execute("CREATE TABLE flags AS SELECT 1 AS id, 'old' AS flag")
    sql = "SELECT flag FROM flags, pg_advisory_xact_lock_shared(7) WHERE id = asked.id"
    flags = BatchedLookups(ctx.db, sql, id="int")
    async with ctx.db.acquire() as connection, connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock(7)")
        early, abandoned = flags.find(1), flags.find(1)
        await eventually_async(
            lambda: connection.fetch("SELECT FROM pg_locks WHERE objid = 7 AND NOT granted")
        )
        await ctx.db.execute("UPDATE flags SET flag = 'new'")
        late = flags.find(1)
        abandoned.cancel()
    assert [(await early)[0]["flag"], (await late)[0]["flag"]] == ["old", "new"]


async def test_notices_in_one_commit_each_have_a_position_of_their_own(ctx):
    games = await asyncio.gather(*(new_game(ctx) for _ in range(12)))
    heads = await asyncio.gather(*(ctx.games.execute(g.setup.id, move_in(g)) for g in games))
    inboxes = notices.Inboxes(ctx.db)
    for seat in "NESW":
        read, cursor = [], 0
        while found := (page := await inboxes.read(f"p_{seat}", Window(cursor, 1)))[0]:
            read, cursor = [*read, found[0].game], page[1]
        assert sorted(read) == sorted(h.state.setup.id for h in heads if h.state.to_act == seat)


async def test_moves_gather_after_a_shared_commit_and_a_lone_move_never_waits(ctx, monkeypatch):
    games, gathered = [await new_game(ctx) for _ in range(4)], asyncio.Event()
    paused = SimpleNamespace(**vars(asyncio) | {"sleep": lambda _: gathered.wait()})
    monkeypatch.setattr(appender, "asyncio", paused)

    async def move(place):
        game = games[place]
        games[place] = (await ctx.games.execute(game.setup.id, move_in(game))).state

    try:
        await move(0)
        await move(1)
        await asyncio.gather(move(0), move(1))
        late = []
        for place in (2, 3):
            late.append(asyncio.create_task(move(place)))
            await ctx.db.execute("SELECT pg_sleep(0.02)")
        assert not any(each.done() for each in late)
    finally:
        gathered.set()
    await asyncio.gather(*late)
    commits = "SELECT count(DISTINCT xmin::text) FROM streams WHERE id = ANY($1)"
    assert await ctx.db.fetchval(commits, [game.setup.id for game in games[2:]]) == 1
