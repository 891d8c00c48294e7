from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter

from meldhall_api.call import Call
from meldhall_api.routes.common import CSV, PAGE, After, Limit, csv_file, window
from meldhall_service.paging import Page
from meldhall_service.ratings.leaderboards import PoolName, Rating, as_csv, leaderboard

WhichPool = Annotated[PoolName | None, QueryParameter(description="With none, each pool in turn.")]


@get("/v1/ratings/players", token="optional")
async def list_player_ratings(
    request: Call, pool: WhichPool = None, after: After = None, limit: Limit = PAGE
) -> Page[Rating]:
    """Players, best first."""
    return await leaderboard(request.hall, 1, pool, window(after, limit))


@get("/v1/ratings/partnerships", token="optional")
async def list_partnership_ratings(
    request: Call, pool: WhichPool = None, after: After = None, limit: Limit = PAGE
) -> Page[Rating]:
    """Partnerships, best first."""
    return await leaderboard(request.hall, 2, pool, window(after, limit))


@get("/v1/ratings/players.csv", token="optional", replies=[CSV])
async def export_player_ratings(request: Call, pool: WhichPool = None) -> Response[bytes]:
    """Every player's rating, for a spreadsheet."""
    return csv_file("players", await as_csv(request.hall, 1, pool))


@get("/v1/ratings/partnerships.csv", token="optional", replies=[CSV])
async def export_partnership_ratings(request: Call, pool: WhichPool = None) -> Response[bytes]:
    """Every partnership's rating, for a spreadsheet."""
    return csv_file("partnerships", await as_csv(request.hall, 2, pool))
