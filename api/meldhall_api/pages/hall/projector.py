"""The hall's big screen."""

from typing import Annotated, Literal

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.hall.standings import standings_of
from meldhall_api.pages.tournament import TOURNAMENT, show_in
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import PathId
from meldhall_service.paging import EVERYTHING
from meldhall_service.tournaments import seating

Show = Annotated[Literal["both", "tables", "names", "standings"], QueryParameter()]


@get(f"{TOURNAMENT}/projector")
async def projector(request: Visit, tournament: PathId, show: Show = "both") -> Html:
    found = await seating.of_round(request.hall, tournament, None, None)
    ranks = await standings_of(request, tournament, None, EVERYTHING)
    return await show_in(request, tournament, "hall/projector", seating=found, show=show, **ranks)
