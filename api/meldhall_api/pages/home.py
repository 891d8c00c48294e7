"""The front page: what is on, and what has been."""

from litestar import get

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, window
from meldhall_service.tournaments import listing

_SHOWN = 30


@get("/")
async def home(request: PageRequest, after: After = None) -> Html:
    tournaments = await listing.latest_first(request.ctx, window(after, _SHOWN), archived=False)
    return request.render("home", tournaments=tournaments)
