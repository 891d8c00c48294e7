"""A tournament's lists as CSV. The API has them too, but a browser has no token to show it."""

from litestar import Response, get

from meldhall_api.pages.shared.page_request import PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT
from meldhall_api.web.parameters import PathId, WhichStage
from meldhall_api.web.responses import csv_file
from meldhall_service.tournaments import exports


@get(f"{TOURNAMENT}/standings.csv")
async def download_standings(
    request: PageRequest, tournament: PathId, stage: WhichStage = None
) -> Response[bytes]:
    ctx, viewer = request.ctx, request.viewer
    content = await exports.standings(ctx, tournament, stage, written=True, viewer=viewer)
    return csv_file("standings", content)


@get(f"{TOURNAMENT}/matches.csv")
async def download_matches(request: PageRequest, tournament: PathId) -> Response[bytes]:
    content = await exports.matches(request.ctx, tournament, written=True, viewer=request.viewer)
    return csv_file("matches", content)


@get(f"{TOURNAMENT}/entrants.csv")
async def download_roster(request: PageRequest, tournament: PathId) -> Response[bytes]:
    return csv_file("entrants", await exports.roster(request.ctx, tournament))
