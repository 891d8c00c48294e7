"""A tournament's conduct report."""

from litestar import get

from meldhall_api.pages.tournament import TOURNAMENT, show_in
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import After, PathId, window
from meldhall_service.conduct import reports

_SHOWN = 100


@get(f"{TOURNAMENT}/conduct")
async def tournament_conduct(request: Visit, tournament: PathId, after: After = None) -> Html:
    wanted = window(after, _SHOWN)
    page = await reports.of_tournament(request.hall, request.caller, tournament, wanted)
    counted = {name for each in page.items for name, rate in each.faults.items() if rate.chances}
    return await show_in(request, tournament, "referee/conduct", page=page, counted=counted)
