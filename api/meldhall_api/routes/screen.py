"""Routes for directors who screen play for the use of unseen cards, and for thrown games."""

from litestar import get

from meldhall_api.routes.shared import TOURNAMENT, Limit
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_service.screen import reports, scopes
from meldhall_service.screen.reports import ScreenReport


@get(f"{TOURNAMENT}/screen", problems=[403], waits=True)
async def screen_tournament(
    request: ApiRequest, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> ScreenReport:
    """Screen a tournament's online games, flags first. Ask until the report is `ready`."""
    scope = await scopes.of_tournament(request.ctx, request.caller, tournament)
    return await reports.report(request.ctx, scope, paging_window(after, limit))


@get("/v1/ladders/{ladder:str}/screen", problems=[403], waits=True)
async def screen_ladder(
    request: ApiRequest, ladder: PathId, after: After = None, limit: Limit = PAGE
) -> ScreenReport:
    """Screen a ladder's games, flags first. Ask until the report is `ready`."""
    scope = await scopes.of_ladder(request.ctx, request.caller, ladder)
    return await reports.report(request.ctx, scope, paging_window(after, limit))


@get("/v1/players/{player:str}/screen", problems=[403], waits=True)
async def screen_player(
    request: ApiRequest, player: PathId, after: After = None, limit: Limit = PAGE
) -> ScreenReport:
    """Screen all of a player's online games, flags first. Ask until the report is `ready`."""
    scope = await scopes.of_player(request.ctx, request.caller, player)
    return await reports.report(request.ctx, scope, paging_window(after, limit))
