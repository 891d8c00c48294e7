"""What a season's pages share: their address, their tabs, and the words for its terms."""

from typing import Annotated, Any

from litestar.params import QueryParameter

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_engine.season.terms import Ranking, SeasonRankBy
from meldhall_service.seasons.hosting import Season

SEASON = "/seasons/{season:str}"

WhichRanking = Annotated[Ranking | None, QueryParameter()]

# For each way of ranking: its label, and a line about it for the form.
RANK_BY: dict[SeasonRankBy, tuple[str, str]] = {
    "points": ("Total points", "Every night's points, added up."),
    "average": ("Average", "The points for a night, on average."),
    "wins": ("Wins", "A draw is half a win."),
    "place_points": ("Place points", "So many for first place on a night, and fewer for the rest."),
}


def render_season(request: PageRequest, season: Season, template: str, /, **values: Any) -> Html:
    directs = bool(request.viewer and request.viewer.is_in_charge(season.director))
    return request.render(
        f"seasons/{template}", season=season, directs=directs, rank_by=RANK_BY, **values
    )
