import asyncio

import pytest
from msgspec.structs import replace

from meldhall_engine.game import evolve
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.events import GameEnded
from meldhall_engine.ladder.standings import ResultCount
from meldhall_engine.ladder.terms import ANCHOR
from meldhall_service.games import play
from meldhall_service.ladders import entries, hosting, matchmaker, reports
from meldhall_service.ladders.standings_cache import standings_cache
from meldhall_service.lifecycle import open_context
from meldhall_service.projections import ladder_games
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.clock import Clock, wall_clock
from meldhall_service.store.database import commit
from meldhall_service.store.paging import EVERYTHING, Window
from tests.support.engine.ladder_simulation import PAIRS, TRUSTED
from tests.support.service import check_database, eventually_async, new_player, unrevoked

pytestmark = pytest.mark.anyio

HOUR = 3_600_000


async def ladder_with_a_bot(ctx, games_at_once=1, terms=PAIRS):
    ladder, bot = (
        await hosting.create(ctx, ADMIN, None, "L", terms),
        await new_player(ctx, kind="bot"),
    )
    await entries.enter(ctx, ADMIN, ladder, bot, games_at_once)
    return ladder, bot


async def poll(ctx, bot, wait=20):
    return (await play.turns(ctx, Caller(bot), Window(None, 100), wait, unrevoked)).items


async def test_workers_that_match_at_the_same_moment_deal_no_game_too_many(ctx):
    ladder, bot = await ladder_with_a_bot(ctx, 5)
    workers = [AppContext(ctx.db, "") for _ in range(4)]
    await asyncio.gather(*(standings_cache(worker).of(ladder) for worker in workers))
    await ctx.db.execute("UPDATE ladder_entries SET seen_at = $1", ctx.now() + HOUR)
    await asyncio.gather(*(matchmaker.deal_round(worker, ladder) for worker in workers))
    assert (await reports.entry(ctx, ladder, bot)).open_games == 5


async def test_a_bot_that_goes_away_loses_on_the_clock_and_gets_no_game_until_it_is_back(database):
    async with open_context(database, "") as ctx:
        ladder, bot = await ladder_with_a_bot(ctx, terms=replace(PAIRS, clock=TimeControl(1, 0)))
        (first,) = await poll(ctx, bot)
        lost = await eventually_async(
            lambda: reports.entry(ctx, ladder, bot), lambda entry: entry.games
        )
        assert (lost.losses, lost.status) == (1, "away")
        await matchmaker.deal_round(ctx, ladder)
        assert (await reports.entry(ctx, ladder, bot)).open_games == 0
        (second,) = await poll(ctx, bot)
        assert second.game != first.game
    check_database(database)


async def test_an_outage_costs_a_ladders_bots_nothing(database):
    async with open_context(database, "") as ctx:
        ladder, bot = await ladder_with_a_bot(ctx)
        (before,) = await poll(ctx, bot)
    async with open_context(database, "", Clock(calendar=lambda: wall_clock() + HOUR)) as ctx:
        (after,) = await eventually_async(
            lambda: poll(ctx, bot), lambda v: v[0].deadline != before.deadline
        )
        assert (after.game, after.turn, after.clock) == (before.game, before.turn, before.clock)
        table = (await reports.table(ctx, ladder, EVERYTHING)).items
        assert [(each.games, each.open_games) for each in table if each.player == bot] == [(0, 1)]


async def test_twins_that_two_workers_settle_at_once_are_one_bout(ctx):
    ladder, bot = await ladder_with_a_bot(ctx, 20, TRUSTED)
    await ctx.db.execute("UPDATE ladder_entries SET seen_at = $1", ctx.now() + HOUR)
    await matchmaker.deal_round(ctx, ladder)

    async def settle(game_id):
        game = (await ctx.games.load(game_id)).state
        ended = evolve(game, GameEnded("target", 1, "NS", game.scores))
        await commit(ctx.db, ladder_games.for_ended_game(ended))

    games = await ctx.db.fetch("SELECT id FROM ladder_games ORDER BY bout")
    await asyncio.gather(*(settle(game["id"]) for game in games))
    split = ResultCount((ANCHOR, ANCHOR), (bot, bot), wins=1, draws=0, losses=1, times=10)
    assert list(await ladder_games.result_counts(ctx.db, ladder)) == [split]


async def test_a_fit_is_kept_until_there_is_another_result(ctx):
    ladder, _ = await ladder_with_a_bot(ctx)
    assert await standings_cache(ctx).of(ladder) is await standings_cache(ctx).of(ladder)
