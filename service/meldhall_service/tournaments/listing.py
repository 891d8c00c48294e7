"""Lists of tournaments. Each reads only its own rows, however many years of them there are."""

from datetime import timedelta
from typing import NamedTuple

from meldhall_service.projections.tournament_dates import club_day_at
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window
from meldhall_service.tournaments.reports import TournamentSummary

_ROWS = """
    SELECT number, id, (SELECT text FROM texts WHERE texts.id = name), status, director, date,
        archived
    FROM tournaments
"""
_LATEST_FIRST = "ORDER BY date DESC, number DESC"
_ON_THE_FRONT_PAGE = 10


class FrontPage(NamedTuple):
    """The tournaments that the front page lists.

    `tonight` includes last night's, if it is not over. `unfinished` are from before that.
    """

    tonight: list[TournamentSummary]
    coming: list[TournamentSummary]
    unfinished: list[TournamentSummary]
    recent: list[TournamentSummary]


async def list_by_creation(
    ctx: AppContext, window: Window, *, archived: bool
) -> Page[TournamentSummary]:
    """A page of tournaments, by when they were created."""
    return await _page(ctx, "number < $2 ORDER BY number DESC", window, archived)


async def list_by_date(
    ctx: AppContext, window: Window, *, archived: bool
) -> Page[TournamentSummary]:
    """A page of tournaments, by date."""
    last_shown = "coalesce((SELECT date FROM tournaments WHERE number = $2), 'infinity'), $2"
    return await _page(ctx, f"(date, number) < ({last_shown}) {_LATEST_FIRST}", window, archived)


async def _page(
    ctx: AppContext, which: str, window: Window, archived: bool
) -> Page[TournamentSummary]:
    sql = f"{_ROWS} WHERE archived = $1 AND {which} LIMIT $3"
    rows = await ctx.db.fetch(sql, archived, window.below, window.limit + 1)
    return window.of_rows(rows, lambda row: row["number"], lambda row: TournamentSummary(*row[1:]))


async def front_page(ctx: AppContext) -> FrontPage:
    """The first few of each kind, leaving out what is archived."""
    today = club_day_at(ctx.now())
    yesterday = today - timedelta(1)

    async def first(which: str, *days: object) -> list[TournamentSummary]:
        sql = f"{_ROWS} WHERE NOT archived AND {which} LIMIT {_ON_THE_FRONT_PAGE}"
        return [TournamentSummary(*row[1:]) for row in await ctx.db.fetch(sql, *days)]

    live = await first(
        f"status <> 'finished' AND date BETWEEN $1 AND $2 {_LATEST_FIRST}", yesterday, today
    )
    finished = await first(f"status = 'finished' {_LATEST_FIRST}")
    return FrontPage(
        tonight=live + [each for each in finished if each.date == today],
        coming=await first("status <> 'finished' AND date > $1 ORDER BY date, number", today),
        unfinished=await first(f"status <> 'finished' AND date < $1 {_LATEST_FIRST}", yesterday),
        recent=[each for each in finished if each.date != today],
    )
