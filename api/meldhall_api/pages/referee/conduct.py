"""A tournament's conduct report."""

from litestar import get

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.web.parameters import After, PathId, paging_window
from meldhall_service.conduct import reports
from meldhall_service.conduct.reports import ConductReport

_SHOWN = 100


@get(f"{TOURNAMENT}/conduct", costly=True)
async def tournament_conduct(request: PageRequest, tournament: PathId, after: After = None) -> Html:
    wanted = paging_window(after, _SHOWN)
    page = await reports.of_tournament(request.ctx, request.caller, tournament, wanted)
    rates = (pair for each in page.items for pair in each.faults.items())
    return await render_in_tournament(
        request,
        tournament,
        "referee/conduct",
        page=page,
        reports=sorted(page.items, key=_most_notable_first),
        counted={fault for fault, rate in rates if rate.chances or rate.count},
    )


def _most_notable_first(report: ConductReport) -> tuple[bool, int, str]:
    faults = sum(rate.count for rate in report.faults.values())
    return not report.flagged, -faults, report.name.casefold()
