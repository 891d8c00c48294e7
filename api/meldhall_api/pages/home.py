"""The front page, with tonight's tournament first, and the list of all of them."""

from litestar import get
from litestar.params import FromQuery

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, window
from meldhall_service.seasons import hosting as seasons
from meldhall_service.tournaments import listing

_SHOWN, _SEASONS = 30, 3


@get("/")
async def home(request: PageRequest) -> Html:
    listed = await listing.front_page(request.ctx)
    latest = await seasons.list_all(request.ctx, window(None, _SEASONS))
    return request.render("home", listed=listed, seasons=latest.items)


@get("/tournaments")
async def tournaments_page(
    request: PageRequest, archived: FromQuery[bool] = False, after: After = None
) -> Html:
    page = await listing.latest_first(request.ctx, window(after, _SHOWN), archived=archived)
    return request.render("tournaments", tournaments=page, archived=archived)
