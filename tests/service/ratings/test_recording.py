import asyncio
from math import sqrt
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from meldhall_engine.rating import pool as pool_events
from meldhall_engine.rating.model import make_rater
from meldhall_engine.rating.parameters import Elo, Parameters
from meldhall_service.projections.jobs import RateResult, RateResults
from meldhall_service.ratings import pools, recording, rerate
from meldhall_service.ratings.import_plan import ImportTerms
from meldhall_service.ratings.importing import import_results
from meldhall_service.runtime.callers import ADMIN
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.store import log
from tests.support.engine.simulated_results import as_csv, season
from tests.support.service import check_database, eventually_async, new_player

pytestmark = pytest.mark.anyio


async def assert_rated_as(ctx, model, history):
    """To the last bit."""
    expected = make_rater(model)
    latest = {each.id: each for each in history}.values()
    for result in sorted(latest, key=lambda each: (each.at, each.id)):
        expected.rate(result)
    shown = {subject: expected.rating(expected.skills, subject) for subject in expected.skills}
    rows = await ctx.db.fetch("SELECT subject, rating, coalesce(deviation, 0), games FROM ratings")
    assert rows
    assert {row[0]: tuple(row[1:]) for row in rows} == {
        subject: (skill.value, sqrt(skill.variance), skill.games)
        for subject, skill in shown.items()
    }


async def members(ctx, count=7):
    return [await new_player(ctx) for _ in range(count)]


@pytest.mark.parametrize("model", [Parameters(), Parameters(seed=0.5, gap=20, growth=3), Elo(24)])
async def test_results_and_corrections_in_any_order_rate_as_the_true_history_does(
    ctx, database, model
):
    await pools.add(ctx, ADMIN, None, "club", model, three_handed=False)
    rng, (stranger, *people) = Random(5), await members(ctx, 8)
    first = season(31, people)
    first[30] = replace(first[30], sides=((stranger, people[0]), tuple(people[1:3])))
    corrections = [
        replace(first[3], revision=2, winner=1 - first[3].winner),
        replace(first[9], revision=2, void=True),
        replace(first[12], revision=2, at=first[25].at, sides=first[0].sides),
        replace(first[30], revision=2, void=True),
    ]
    arrivals = [*first, *corrections, *rng.sample(first, 10)]
    for arrival in [first[30], first[3], first[12]]:
        await recording.rate(ctx, RateResult(arrival, "club"))
    rng.shuffle(arrivals)
    for arrival in arrivals[:20]:
        await recording.rate(ctx, RateResult(arrival, "club"))
    await asyncio.gather(*(recording.rate(ctx, RateResult(each, "club")) for each in arrivals[20:]))
    await assert_rated_as(ctx, model, [*first, *corrections])
    assert check_database(database) == {}


async def test_a_round_is_logged_once_and_rated_in_one_pass(ctx, database, monkeypatch):
    first, passes, rate = season(30, await members(ctx)), [], rerate._rerate
    monkeypatch.setattr(rerate, "_rerate", lambda *given: passes.append(1) or rate(*given))
    await recording.log_and_rate_results(ctx, RateResults(tuple(first[:20])))
    assert len(passes) == 1

    moved = replace(first[2], revision=2, at=first[29].at + 1)
    turned = replace(first[25], revision=2, winner=1 - first[25].winner)
    second = RateResults((turned, *first[10:], moved))
    for _ in range(2):
        await recording.log_and_rate_results(ctx, second)
    await assert_rated_as(ctx, Parameters(), [*first, moved, turned])
    assert len(passes) == 2
    assert len(await log.read(ctx.db, "pool_people")) == 1 + 30 + 1
    assert check_database(database) == {}


async def test_each_table_of_a_round_goes_to_the_pool_of_its_own_players(ctx):
    people, bots = await members(ctx, 4), [await new_player(ctx, kind="bot") for _ in range(4)]
    tables = {"people": people, "bots": bots, "mixed": [*people[:3], bots[0]]}
    results = [replace(season(1, seated)[0], id=pool) for pool, seated in tables.items()]
    await recording.log_and_rate_results(ctx, RateResults(tuple(results)))
    rated = await ctx.db.fetch("SELECT pool, result FROM priors")
    assert sorted(map(tuple, rated)) == [(pool, pool) for pool in sorted(tables)]


async def test_a_long_history_is_rerated_apart_and_its_log_holds_all_of_it(ctx, monkeypatch):
    sheet = as_csv(season(600, [f"Member {letter}" for letter in "ABCDEFGHIJKL"])).encode()
    await import_results(
        ctx, ADMIN, sheet, Choices(), ImportTerms("people", "add", 1500), preview=False
    )
    _, logged = await log.read(ctx.db, "pool_people")
    history = msgspec.json.decode(logged.body, type=pool_events.Event).results
    assert len(history) == 600

    sent_away, processes = [], rerate.rating_processes(ctx)
    run = processes.run
    monkeypatch.setattr(processes, "run", lambda *work: sent_away.append(1) or run(*work))
    for early_or_late in (history[2], history[-2]):
        history.append(replace(early_or_late, revision=2, winner=1))
        await recording.rate(ctx, RateResult(history[-1]))
        assert len(sent_away) == 1
        await assert_rated_as(ctx, Parameters(), history)


async def test_a_result_does_not_wait_for_a_rerating_and_is_rated_straight_after(ctx, monkeypatch):
    history, begun, may_end = season(2, await members(ctx)), asyncio.Event(), asyncio.Event()
    quick = rerate._rerate

    async def slow(*arguments):
        await quick(*arguments)
        begun.set()
        await may_end.wait()

    monkeypatch.setattr(rerate, "_rerate", slow)
    rerating = asyncio.create_task(recording.rate(ctx, RateResult(history[0])))
    await begun.wait()
    try:
        await asyncio.wait_for(recording.rate(ctx, RateResult(history[1])), 10)
    finally:
        may_end.set()
        await rerating
    await assert_rated_as(ctx, Parameters(), history)


async def test_the_sweeper_rates_what_a_dead_worker_only_logged(ctx, monkeypatch):
    history = season(3, await members(ctx))
    monkeypatch.setattr(recording, "catch_up", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(recording, "LEASE_MILLISECONDS", 0)
    for result in history:
        await recording.rate(ctx, RateResult(result))
    await eventually_async(lambda: ctx.db.fetchval("SELECT due_at IS NULL FROM streams"))
    await assert_rated_as(ctx, Parameters(), history)


@pytest.mark.parametrize(
    ("kinds", "three_handed", "pool"),
    [
        (["human"] * 4, False, "people"),
        (["bot"] * 4, False, "bots"),
        (["bot", "human"] * 2, False, "mixed"),
        (["human"] * 3, True, "people-three-handed"),
    ],
)
async def test_people_bots_and_games_of_three_are_rated_apart(ctx, kinds, three_handed, pool):
    seated = [await new_player(ctx, kind=kind) for kind in kinds]
    assert await pools.built_in_pool_for(ctx, seated, three_handed=three_handed) == pool
