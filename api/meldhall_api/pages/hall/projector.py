"""The hall's big screen."""

from typing import Annotated, Any, Literal

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.hall.standings import standings_values
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_engine.tournament.ranking.standings import deciding_stage
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import reports, seating
from meldhall_service.tournaments.hidden_standings import may_see_standings
from meldhall_service.tournaments.reports import StandingView

Show = Annotated[Literal["both", "tables", "names", "standings"], QueryParameter()]

# More would leave no room for the standings, which show them all.
_MOST_CHAMPIONS = 6


@get(f"{TOURNAMENT}/projector")
async def projector(request: PageRequest, tournament: PathId, show: Show = "both") -> Html:
    """Show the hall only what a stranger may see, though the computer is often the director's."""
    found = await seating.of_round(request.ctx, tournament, None, None)
    ranks: dict[str, Any] = {"sections": None}
    if may_see_standings(None, (await request.ctx.tournaments.load(tournament)).state):
        ranks = await standings_values(request, tournament, None, EVERYTHING)
    values = {"seating": found, "champions": await _champions(request, tournament), "show": show}
    return await render_in_tournament(request, tournament, "hall/projector", **values, **ranks)


async def _champions(request: PageRequest, tournament_id: str) -> list[list[StandingView]]:
    """Return the winners by group.

    There are none while a ruling could change them, or if a knockout was cut short.
    """
    tournament = (await request.ctx.tournaments.load(tournament_id)).state
    if not (tournament.ending and tournament.stages) or tournament.disputed():
        return []
    groups = await reports.winners(request.ctx, tournament_id)
    rows = [row for group in groups for row in group]
    undecided = deciding_stage(tournament).terms.is_knockout and len(rows) > len(groups)
    if undecided or len(rows) > _MOST_CHAMPIONS or not all(row.played or row.wins for row in rows):
        return []
    return groups
