"""What a tournament's pages share."""

from typing import Any

from meldhall_api.pages.shared import shared_pages
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.shared_pages import Draw
from meldhall_service.tournaments import reports
from meldhall_service.tournaments.directing import is_at_desk
from meldhall_service.tournaments.player_index import index_of

TOURNAMENT = "/tournaments/{tournament:str}"


async def render_in_tournament(
    request: PageRequest, tournament_id: str, template: str, /, **values: Any
) -> Html:
    """Render a template that extends `tournament.html`, the frame of a tournament's pages."""
    viewer = request.viewer
    view = await reports.tournament_view(request.ctx, tournament_id, viewer)
    directs = viewer is not None and viewer.is_in_charge(view.director, *view.co_directors)
    at_desk = directs or (viewer is not None and viewer.id in view.scorers)
    return request.render(template, tournament=view, directs=directs, at_desk=at_desk, **values)


async def render_shared_if_possible(
    request: PageRequest, tournament_id: str, draw: Draw, *, shows_results: bool = False
) -> Html:
    """Give a reader the page that `draw` renders for everybody, unless theirs must differ.

    The desk's does. So does a player's if it `shows_results` while only their own may be seen.
    """
    if viewer := request.viewer:
        index = index_of(request.ctx, await request.ctx.tournaments.load(tournament_id))
        state, entrants = index.tournament, index.entrants_of(viewer.id)
        request.own = frozenset(["signed-in", viewer.id, *entrants])
        if is_at_desk(viewer, state) or (shows_results and entrants and state.hides_standings):
            return await draw(request)
    return await shared_pages.render(request, tournament_id, draw)
