"""The list of seasons, and a season's grid of nights."""

from litestar import Response, get

from meldhall_api.pages.seasons.frame import SEASON, WhichRanking, render_season
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, PathId, paging_window
from meldhall_api.web.responses import csv_file
from meldhall_service.seasons import hosting, playoffs
from meldhall_service.seasons.standings import as_csv, season_table

_LISTED, _ROWS = 50, 200


@get("/seasons")
async def seasons_page(request: PageRequest, after: After = None) -> Html:
    seasons = await hosting.list_all(request.ctx, paging_window(after, _LISTED))
    return request.render("seasons/list", seasons=seasons)


@get(SEASON)
async def season_page(
    request: PageRequest, season: PathId, of: WhichRanking = None, after: After = None
) -> Html:
    table = await season_table(request.ctx, season, of)
    return render_season(
        request,
        table.season,
        "grid",
        table=table,
        page=paging_window(after, _ROWS).of(table.rows),
        playoffs=await playoffs.names_of(request.ctx, table.season),
    )


@get(f"{SEASON}/grid.csv")
async def download_grid(
    request: PageRequest, season: PathId, of: WhichRanking = None
) -> Response[bytes]:
    return csv_file("season", await as_csv(request.ctx, season, of or "players", written=True))
