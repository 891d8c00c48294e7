"""Routes for seasons: their terms, standings, nights and playoffs."""

from typing import Annotated

from litestar import Response, delete, get, patch, post
from litestar.params import JSONBody, QueryParameter
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from meldhall_api.routes.import_parameters import IMPORT, SheetChoices
from meldhall_api.routes.shared import Body, Created, Id, Limit, Name, Preview, Written
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_api.web.responses import CSV, csv_file
from meldhall_engine.season.imported_night import Figures
from meldhall_engine.season.terms import (
    Best,
    Minimum,
    PlacePoints,
    Ranking,
    SeasonRankBy,
    SeasonTerms,
)
from meldhall_engine.tournament import Stage
from meldhall_engine.tournament.setup import MAX_ENTRANTS
from meldhall_service.seasons import hosting, importing, nights, playoffs, standings
from meldhall_service.seasons.hosting import Season
from meldhall_service.seasons.importing import NightsImport
from meldhall_service.seasons.nights import Night
from meldhall_service.seasons.standings import PartnershipStanding, PlayerStanding
from meldhall_service.store.paging import Page

_SEASON = "/v1/seasons/{season:str}"

WhichFigures = Annotated[
    Figures | None,
    QueryParameter(description="What the cells hold. Only a season of place points must say."),
]


class NewSeason(SeasonTerms, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`average` is of a night's points. A draw is half of one of the `wins`."""

    name: Name


class SeasonChange(Body, kw_only=True):
    """What is left out stays as it is."""

    name: Name | UnsetType = UNSET
    rank_by: SeasonRankBy | UnsetType = UNSET
    best: Best | UnsetType | None = UNSET
    minimum: Minimum | UnsetType | None = UNSET
    place_points: PlacePoints | UnsetType = UNSET


class NewPlayoff(Stage, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The best `size` go on. For a partnership format, lone players are paired best with last."""

    name: Name | None = None
    size: Annotated[int, Meta(ge=2, le=MAX_ENTRANTS)] = 8
    of: Annotated[
        Ranking | None,
        Meta(description="Which table. Left out, it is `partnerships` if every night had them."),
    ] = None
    without: Annotated[
        tuple[Id, ...],
        Meta(max_length=MAX_ENTRANTS, description="Players who cannot come, or who lost a tie."),
    ] = ()


@post("/v1/seasons", keyed=True, problems=[403, 422])
async def create_season(request: ApiRequest, data: JSONBody[NewSeason]) -> Created:
    """Start a season, with the caller as its director. A tournament joins it with `season`."""
    terms = asdict(data)
    name, key = terms.pop("name"), await request.idempotency_key()
    id_ = await hosting.create(request.ctx, request.caller, key, name, SeasonTerms(**terms))
    return Created(id_)


@get("/v1/seasons", token="optional")
async def list_seasons(
    request: ApiRequest, after: After = None, limit: Limit = PAGE
) -> Page[Season]:
    """Seasons, newest first."""
    return await hosting.list_all(request.ctx, paging_window(after, limit))


@get(_SEASON, token="optional")
async def get_season(request: ApiRequest, season: PathId) -> Season:
    """One season, and its terms."""
    return await hosting.get(request.ctx, season)


@patch(_SEASON, problems=[403, 422])
async def change_season(
    request: ApiRequest, season: PathId, data: JSONBody[SeasonChange]
) -> Season:
    """Change a season's name or terms, at any time. Its standings follow."""
    changes = {field: value for field, value in asdict(data).items() if value is not UNSET}
    return await hosting.change(request.ctx, request.caller, season, **changes)


@get(f"{_SEASON}/standings", token="optional")
async def list_season_standings(
    request: ApiRequest, season: PathId, after: After = None, limit: Limit = PAGE
) -> Page[PlayerStanding]:
    """Players by rank, over the nights that are finished. The unranked come last."""
    return await standings.player_standings(request.ctx, season, paging_window(after, limit))


@get(f"{_SEASON}/standings.csv", token="optional", replies=[CSV])
async def export_season_standings(
    request: ApiRequest, season: PathId, written: Written = False
) -> Response[bytes]:
    """The players' grid, with a column for each night, for a spreadsheet."""
    content = await standings.as_csv(request.ctx, season, "players", written=written)
    return csv_file("season", content)


@get(f"{_SEASON}/partnerships", token="optional")
async def list_season_partnerships(
    request: ApiRequest, season: PathId, after: After = None, limit: Limit = PAGE
) -> Page[PartnershipStanding]:
    """Fixed partnerships by rank. A substitute plays on behalf of the two who entered."""
    return await standings.partnership_standings(request.ctx, season, paging_window(after, limit))


@get(f"{_SEASON}/partnerships.csv", token="optional", replies=[CSV])
async def export_season_partnerships(
    request: ApiRequest, season: PathId, written: Written = False
) -> Response[bytes]:
    """The partnerships' grid, with a column for each night, for a spreadsheet."""
    content = await standings.as_csv(request.ctx, season, "partnerships", written=written)
    return csv_file("season-partnerships", content)


@get(f"{_SEASON}/nights", token="optional")
async def list_season_nights(
    request: ApiRequest, season: PathId, after: After = None, limit: Limit = PAGE
) -> Page[Night]:
    """A season's tournaments and imported nights, earliest first."""
    return await standings.list_nights(request.ctx, season, paging_window(after, limit))


@post(f"{_SEASON}/nights", status_code=200, problems=[403, 409, 422], **IMPORT)
async def import_season_nights(
    request: ApiRequest,
    season: PathId,
    choices: SheetChoices,
    preview: Preview = False,
    figures: WhichFigures = None,
) -> NightsImport:
    """Take earlier nights from a CSV or xlsx grid of names by nights: all of them, or none.

    A night that was imported before is corrected, so a mended or longer file can be sent again.
    """
    given = request.ctx, request.caller, season, await request.body(), choices, figures
    return await importing.import_nights(*given, preview=preview)


@delete(f"{_SEASON}/nights/{{night:str}}", problems=[403])
async def remove_season_night(request: ApiRequest, season: PathId, night: PathId) -> None:
    """Take a night out of the season. An imported one is deleted, and a tournament only leaves."""
    await nights.remove(request.ctx, request.caller, season, night)


@post(f"{_SEASON}/playoff", keyed=True, problems=[403, 409, 422])
async def create_playoff(
    request: ApiRequest, season: PathId, data: JSONBody[NewPlayoff]
) -> Created:
    """Create a tournament that is seeded from the standings, and ready to be started.

    It has the rules of the season's last night, and does not count in the season.
    """
    id_ = await playoffs.create_for_best(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        season,
        name=data.name,
        stage=Stage(**{option: getattr(data, option) for option in Stage.__struct_fields__}),
        ranking=data.of,
        size=data.size,
        without=data.without,
    )
    return Created(id_)
