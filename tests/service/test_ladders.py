import asyncio

import pytest
from msgspec.structs import replace

from meldhall_engine.game import evolve
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.events import GameEnded
from meldhall_engine.ladder.standings import ResultCount
from meldhall_engine.ladder.terms import ANCHOR
from meldhall_service.callers import ADMIN, Caller
from meldhall_service.games import play
from meldhall_service.hall import Hall, wall_clock
from meldhall_service.ladders import entries, hosting, ledger, matchmaker, reports
from meldhall_service.lifecycle import open_hall
from meldhall_service.paging import EVERYTHING, Window
from meldhall_service.store.clock import Clock
from meldhall_service.store.database import commit
from tests.support.halls import check_database, new_player, soon
from tests.support.ladder_simulation import PAIRS, TRUSTED

pytestmark = pytest.mark.anyio

HOUR = 3_600_000


async def ladder_with_a_bot(hall, games_at_once=1, terms=PAIRS):
    ladder, bot = (
        await hosting.create(hall, ADMIN, None, "L", terms),
        await new_player(hall, kind="bot"),
    )
    await entries.enter(hall, ADMIN, ladder, bot, games_at_once)
    return ladder, bot


async def poll(hall, bot, wait=20):
    return (await play.turns(hall, Caller(bot), Window(None, 100), wait)).items


async def test_workers_that_match_at_the_same_moment_deal_no_game_too_many(hall):
    ladder, bot = await ladder_with_a_bot(hall, 5)
    workers = [Hall(hall.pool, "") for _ in range(4)]
    await asyncio.gather(*(worker.ladder_fits.of(ladder) for worker in workers))
    await hall.pool.execute("UPDATE ladder_entries SET seen_at = $1", hall.now() + HOUR)
    await asyncio.gather(*(matchmaker.deal_round(worker, ladder) for worker in workers))
    assert (await reports.entry(hall, ladder, bot)).open_games == 5


async def test_a_bot_that_goes_away_loses_on_the_clock_and_gets_no_game_until_it_is_back(database):
    async with open_hall(database, "") as hall:
        ladder, bot = await ladder_with_a_bot(hall, terms=replace(PAIRS, clock=TimeControl(1, 0)))
        (first,) = await poll(hall, bot)
        lost = await soon(lambda: reports.entry(hall, ladder, bot), lambda entry: entry.games)
        assert (lost.losses, lost.status) == (1, "away")
        await matchmaker.deal_round(hall, ladder)
        assert (await reports.entry(hall, ladder, bot)).open_games == 0
        (second,) = await poll(hall, bot)
        assert second.game != first.game
    check_database(database)


async def test_an_outage_costs_a_ladders_bots_nothing(database):
    async with open_hall(database, "") as hall:
        ladder, bot = await ladder_with_a_bot(hall)
        (before,) = await poll(hall, bot)
    async with open_hall(database, "", Clock(calendar=lambda: wall_clock() + HOUR)) as hall:
        (after,) = await soon(lambda: poll(hall, bot), lambda v: v[0].deadline != before.deadline)
        assert (after.game, after.turn, after.clock) == (before.game, before.turn, before.clock)
        table = (await reports.table(hall, ladder, EVERYTHING)).items
        assert [(each.games, each.open_games) for each in table if each.player == bot] == [(0, 1)]


async def test_twins_that_two_workers_settle_at_once_are_one_bout(hall):
    ladder, bot = await ladder_with_a_bot(hall, 20, TRUSTED)
    await hall.pool.execute("UPDATE ladder_entries SET seen_at = $1", hall.now() + HOUR)
    await matchmaker.deal_round(hall, ladder)

    async def settle(game_id):
        game = (await hall.games.load(game_id)).state
        ended = evolve(game, GameEnded("target", 1, "NS", game.scores))
        await commit(hall.pool, ledger.settle(ended))

    games = await hall.pool.fetch("SELECT id FROM ladder_games ORDER BY bout")
    await asyncio.gather(*(settle(game["id"]) for game in games))
    split = ResultCount((ANCHOR, ANCHOR), (bot, bot), wins=1, draws=0, losses=1, times=10)
    assert list(await ledger.results(hall.pool, ladder)) == [split]


async def test_a_fit_is_kept_until_there_is_another_result(hall):
    ladder, _ = await ladder_with_a_bot(hall)
    assert await hall.ladder_fits.of(ladder) is await hall.ladder_fits.of(ladder)
