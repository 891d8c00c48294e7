"""What the front page lists, and what that costs."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from meldhall_service.projections.tournament_dates import club_day_at
from meldhall_service.store.paging import Window
from meldhall_service.tournaments import listing
from meldhall_service.tournaments.repeating import next_name

pytestmark = pytest.mark.anyio

_ADD = """
    WITH named AS (INSERT INTO texts VALUES ($1, '', $1, '{}'))
    INSERT INTO tournaments (id, name, director, status, date, archived)
    VALUES ($1, $1, 'admin', $2, $3, $4)
"""
_ROWS_READ = """
    SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'tournaments'
"""


async def add(ctx, *nights):
    today = club_day_at(ctx.now())
    rows = [
        (name, status, today + timedelta(days), "archived" in name) for name, status, days in nights
    ]
    await ctx.db.executemany(_ADD, rows)


async def test_tonight_comes_first_with_last_nights_if_it_is_still_going(ctx):
    await add(
        ctx,
        ("next month", "open", 30),
        ("next week", "open", 7),
        ("this afternoon", "finished", 0),
        ("tonight", "open", 0),
        ("past midnight", "running", -1),
        ("yesterday", "finished", -1),
        ("league", "running", -40),
        ("typed late", "finished", -14),
        ("archived", "running", 0),
    )
    assert [[each.name for each in part] for part in await listing.front_page(ctx)] == [
        ["tonight", "past midnight", "this afternoon"],
        ["next week", "next month"],
        ["league"],
        ["yesterday", "typed late"],
    ]
    names, after = [], None
    for _ in range(3):
        page = await listing.list_by_date(ctx, Window(after, 3), archived=False)
        names, after = names + [each.name for each in page.items], page.next and int(page.next)
    assert after is None
    assert names == [
        *("next month", "next week", "tonight", "this afternoon", "yesterday", "past midnight"),
        *("typed late", "league"),
    ]


async def test_the_front_page_reads_a_dozen_rows_after_ten_years_of_weekly_nights(ctx):
    await add(ctx, *((f"week {n}", "finished", 7 * (n - 520)) for n in range(520)))
    await add(ctx, ("tonight", "open", 0))
    async with ctx.db.acquire() as connection, connection.transaction():
        await connection.execute("ANALYZE tournaments")
        before = await connection.fetchval(_ROWS_READ)
        page = await listing.front_page(SimpleNamespace(db=connection, now=ctx.now))
        read = await connection.fetchval(_ROWS_READ) - before
    assert (page.tonight[0].name, page.recent[0].name) == ("tonight", "week 519")
    assert 11 <= read <= 20


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Week 9", "Week 10"),
        ("Fall 2026, night #03", "Fall 2026, night #04"),
        ("Friday night", "Friday night"),
        ("Friday night 2026", "Friday night 2026"),
        ("Friday night 6 March", "Friday night 6 March"),
        ("Game night 3/6", "Game night 3/6"),
        ("Lodge #402, Friday night 7:30", "Lodge #402, Friday night 7:30"),
        ("Week 2 of 10", "Week 3 of 10"),
        ("Lodge #402, week 1", "Lodge #402, week 2"),
    ],
)
def test_next_weeks_name_counts_on_but_changes_no_date(name, following):
    assert next_name(name) == following
