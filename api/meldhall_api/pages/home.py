"""The front page, with tonight's tournament first, and the list of all of them."""

from collections.abc import Iterable

from litestar import get
from litestar.params import FromQuery

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, paging_window
from meldhall_service.seasons import hosting as seasons
from meldhall_service.tournaments import directing, listing
from meldhall_service.tournaments.reports import TournamentSummary

_SHOWN, _SEASONS = 30, 3


@get("/")
async def home(request: PageRequest) -> Html:
    listed = await listing.front_page(request.ctx)
    latest = await seasons.list_all(request.ctx, paging_window(None, _SEASONS))
    helps_at = await _helps_at(request, [*listed.tonight, *listed.coming, *listed.unfinished])
    return request.render("home", listed=listed, seasons=latest.items, helps_at=helps_at)


@get("/tournaments")
async def tournaments_page(
    request: PageRequest, archived: FromQuery[bool] = False, after: After = None
) -> Html:
    page = await listing.list_by_date(request.ctx, paging_window(after, _SHOWN), archived=archived)
    helps_at = await _helps_at(request, (each for each in page.items if each.status != "finished"))
    return request.render("tournaments", tournaments=page, archived=archived, helps_at=helps_at)


async def _helps_at(request: PageRequest, tournaments: Iterable[TournamentSummary]) -> set[str]:
    """Return those of other directors at whose desk this browser is a volunteer."""
    found = set()
    for each in tournaments:
        # An invitation signs somebody in for its one tournament, and so not for this page.
        held = (held.caller for held in request.passes if held.tournament == each.id)
        caller = next(held, request.viewer)
        if caller and not caller.is_in_charge(each.director):
            tournament = (await request.ctx.tournaments.load(each.id)).state
            if directing.is_at_desk(caller, tournament):
                found.add(each.id)
    return found
