"""Routes for a knockout's bracket, as JSON and as a picture."""

import asyncio

from litestar import Response, get

from meldhall_api.drawings.bracket import draw
from meldhall_api.routes.shared import TOURNAMENT
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PathId, WhichFlight, WhichStage
from meldhall_service.tournaments import bracket
from meldhall_service.tournaments.bracket import BracketView

_SVG = "image/svg+xml"


@get(f"{TOURNAMENT}/bracket", token="optional", problems=[403, 409])
async def get_bracket(
    request: ApiRequest, tournament: PathId, stage: WhichStage = None, flight: WhichFlight = None
) -> BracketView:
    """A knockout's bracket. With no `stage`, that of the latest knockout that has begun."""
    return await bracket.get(request.ctx, tournament, stage, request.viewer, flight)


@get(
    f"{TOURNAMENT}/bracket.svg", token="optional", problems=[403, 409], replies=[_SVG], costly=True
)
async def draw_bracket(
    request: ApiRequest, tournament: PathId, stage: WhichStage = None, flight: WhichFlight = None
) -> Response[str]:
    """The bracket as a picture, to show or to print."""
    view = await bracket.get(request.ctx, tournament, stage, request.viewer, flight)
    # The largest takes long enough to hold up other people's moves.
    return Response(await asyncio.to_thread(draw, view), media_type=_SVG)
