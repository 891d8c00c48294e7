import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from meldhall_service.competitions import finals, hosting
from meldhall_service.ladders import entries, matchmaker
from meldhall_service.runtime.callers import ADMIN
from meldhall_service.runtime.context import AppContext
from tests.support.clocks import DAY
from tests.support.engine.competition_simulation import TERMS
from tests.support.service import eventually_async, new_player

pytestmark = pytest.mark.anyio


async def test_workers_that_advance_a_final_at_once_fix_one_field_and_deal_no_game_too_many(ctx):
    terms = hosting.CompetitionTerms(10, 300, True, datetime.now(UTC) + timedelta(days=1))
    cup = await hosting.create(ctx, ADMIN, None, "Cup", TERMS, terms)
    for _ in range(3):
        await entries.enter(ctx, ADMIN, cup, await new_player(ctx, kind="bot"), 4)
    workers = [AppContext(ctx.db, "") for _ in range(4)]
    await ctx.db.execute("UPDATE competitions SET deadline = 2, deadline_set_at = 1")
    await asyncio.gather(*(finals.advance_final(worker, cup) for worker in workers))
    assert await ctx.db.fetchval("SELECT count(*) FROM finalists") == 3

    await ctx.db.execute("UPDATE ladder_entries SET seen_at = $1", ctx.now() + DAY)
    await matchmaker.deal_round(ctx, cup)
    for _ in range(2):
        await asyncio.gather(*(finals.advance_final(worker, cup) for worker in workers))
    await eventually_async(lambda: ctx.db.fetchval("SELECT count(*) FROM final_games"))
    pairs = await ctx.db.fetch("SELECT count(*) FROM final_games GROUP BY one, other")
    assert [count for (count,) in pairs] == [2, 2, 2]
    assert await ctx.db.fetchval("SELECT count(*) FROM games") == 6
