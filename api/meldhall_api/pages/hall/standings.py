"""A tournament's front page: who is ahead, or before the start who has entered."""

from itertools import groupby
from typing import Any

from litestar import get

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import (
    TOURNAMENT,
    render_in_tournament,
    render_shared_if_possible,
)
from meldhall_api.web.parameters import After, PathId, WhichStage, paging_window
from meldhall_engine.tournament.setup import MAX_ENTRANTS
from meldhall_service.store.paging import Window
from meldhall_service.tournaments import reports
from meldhall_service.tournaments.hidden_standings import StandingsHidden


@get(TOURNAMENT)
async def standings_page(
    request: PageRequest, tournament: PathId, stage: WhichStage = None, after: After = None
) -> Html:
    shown = paging_window(after, MAX_ENTRANTS)

    async def draw(request: PageRequest) -> Html:
        try:
            values = await standings_values(request, tournament, stage, shown)
        except StandingsHidden:
            return await render_in_tournament(request, tournament, "hall/hidden")
        return await render_in_tournament(request, tournament, "hall/standings", **values)

    return await render_shared_if_possible(request, tournament, draw)


async def standings_values(
    request: PageRequest, tournament: str, stage: int | None, shown: Window
) -> dict[str, Any]:
    """Gather what a template needs to show the standings.

    `sections` has the rows by stage, and by group or flight. An earlier stage's are one list.
    """
    page = await reports.standings(request.ctx, tournament, stage, shown, request.viewer)
    latest = stage or await reports.deciding_stage_number(request.ctx, tournament)
    sections = groupby(
        page.items, lambda row: (row.stage, row.stage == latest and row.group, row.flight)
    )
    listed = [(number, group, [*rows]) for (number, group, _), rows in sections]
    return {"page": page, "stage": stage, "latest": latest, "sections": listed}
