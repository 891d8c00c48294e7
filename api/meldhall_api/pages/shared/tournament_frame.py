"""What a tournament's pages share."""

from typing import Any

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_service.tournaments import reports

TOURNAMENT = "/tournaments/{tournament:str}"


async def render_in_tournament(
    request: PageRequest, tournament_id: str, template: str, /, **values: Any
) -> Html:
    """Render a template that extends `tournament.html`, the frame of a tournament's pages."""
    viewer = request.viewer
    view = await reports.overview(request.ctx, tournament_id, viewer)
    directs = viewer is not None and viewer.is_in_charge(view.director, *view.co_directors)
    at_desk = directs or (viewer is not None and viewer.id in view.scorers)
    return request.render(template, tournament=view, directs=directs, at_desk=at_desk, **values)
