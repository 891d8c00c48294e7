"""The front page: what is on, and what has been."""

from litestar import get

from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import After, window
from meldhall_service.tournaments import reports

_SHOWN = 30


@get("/")
async def home(request: Visit, after: After = None) -> Html:
    tournaments = await reports.list_all(request.hall, window(after, _SHOWN))
    return request.show("home", tournaments=tournaments)
