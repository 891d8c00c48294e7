"""Routes for leaderboards, rating histories and forecasts."""

from typing import Annotated

from litestar import Response, get, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from meldhall_api.routes.shared import Body, Limit, PlayerId
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, AfterRating, PathId, paging_window
from meldhall_api.web.responses import CSV, csv_file
from meldhall_service.ratings import forecasts
from meldhall_service.ratings.forecasts import Forecast
from meldhall_service.ratings.history import RatingChange, history
from meldhall_service.ratings.leaderboards import Rating, as_csv, leaderboard
from meldhall_service.store.paging import Page

WhichPool = Annotated[str | None, QueryParameter(description="With none, every pool.")]
Side = Annotated[tuple[PlayerId, ...], Meta(min_length=1, max_length=2)]


class ProposedTable(Body, kw_only=True):
    """Two sides of two, or three of one. With no `pool`, the one that such a game would go to."""

    sides: Annotated[tuple[Side, ...], Meta(min_length=2, max_length=3)]
    pool: Annotated[str, Meta(min_length=1, max_length=40)] | None = None


@get("/v1/ratings/players", token="optional", problems=[404])
async def list_player_ratings(
    request: ApiRequest, pool: WhichPool = None, after: AfterRating = None, limit: Limit = PAGE
) -> Page[Rating]:
    """Players, best first."""
    return await leaderboard(request.ctx, 1, pool, after, limit)


@get("/v1/ratings/partnerships", token="optional", problems=[404])
async def list_partnership_ratings(
    request: ApiRequest, pool: WhichPool = None, after: AfterRating = None, limit: Limit = PAGE
) -> Page[Rating]:
    """Partnerships, best first."""
    return await leaderboard(request.ctx, 2, pool, after, limit)


@get("/v1/ratings/players.csv", token="optional", problems=[404], replies=[CSV], costly=True)
async def export_player_ratings(request: ApiRequest, pool: WhichPool = None) -> Response[bytes]:
    """Every player's rating, for a spreadsheet."""
    return csv_file("players", await as_csv(request.ctx, 1, pool))


@get("/v1/ratings/partnerships.csv", token="optional", problems=[404], replies=[CSV], costly=True)
async def export_partnership_ratings(
    request: ApiRequest, pool: WhichPool = None
) -> Response[bytes]:
    """Every partnership's rating, for a spreadsheet."""
    return csv_file("partnerships", await as_csv(request.ctx, 2, pool))


@get("/v1/ratings/players/{player:str}/history", token="optional")
async def list_player_history(
    request: ApiRequest,
    player: PathId,
    pool: WhichPool = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[RatingChange]:
    """What each game did to a player's rating, and why. Newest first."""
    return await history(request.ctx, [player], pool, paging_window(after, limit))


@get("/v1/ratings/partnerships/{player:str}/{partner:str}/history", token="optional")
async def list_partnership_history(
    request: ApiRequest,
    player: PathId,
    partner: PathId,
    pool: WhichPool = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[RatingChange]:
    """What each game together did to a partnership's rating, and why. Newest first."""
    return await history(request.ctx, [player, partner], pool, paging_window(after, limit))


@post("/v1/ratings/forecast", status_code=200, token="optional", problems=[404, 422])
async def forecast_table(request: ApiRequest, data: JSONBody[ProposedTable]) -> Forecast:
    """Each side's chance of winning a game that is played now. Nothing is stored."""
    return await forecasts.forecast(request.ctx, data.sides, data.pool)
