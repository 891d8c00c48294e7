"""Leaderboards, a player's or a partnership's own page, and the forecast for a table."""

from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter
from markupsafe import Markup

from meldhall_api.drawings import rating_chart
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, AfterRating, PathId, paging_window
from meldhall_api.web.responses import csv_file
from meldhall_engine.refusals import Invalid
from meldhall_service.accounts import players
from meldhall_service.ratings import forecasts, history, leaderboards, pools
from meldhall_service.seasons.member_seasons import member_season
from meldhall_service.store.paging import Window

WhichPool = Annotated[str | None, QueryParameter()]

_LISTED, _EXPLAINED, _CHARTED, _OFFERED = 100, 20, 300, 1000


@get("/ratings")
async def players_by_rating(
    request: PageRequest, pool: WhichPool = None, after: AfterRating = None
) -> Html:
    return await _render_leaderboard(request, 1, pool, after)


@get("/ratings/partnerships")
async def partnerships_by_rating(
    request: PageRequest, pool: WhichPool = None, after: AfterRating = None
) -> Html:
    return await _render_leaderboard(request, 2, pool, after)


# The API has these too, but on a closed site a browser has no token to show it.
@get("/ratings/players.csv", costly=True)
async def download_player_ratings(request: PageRequest, pool: WhichPool = None) -> Response[bytes]:
    return csv_file("players", await leaderboards.as_csv(request.ctx, 1, pool))


@get("/ratings/partnerships.csv", costly=True)
async def download_partnership_ratings(
    request: PageRequest, pool: WhichPool = None
) -> Response[bytes]:
    return csv_file("partnerships", await leaderboards.as_csv(request.ctx, 2, pool))


@get("/ratings/forecast")
async def forecast_page(request: PageRequest, pool: WhichPool = None) -> Html:
    in_use, chosen = await _pools_and_chosen(request, pool)
    rated = await leaderboards.leaderboard(request.ctx, 1, chosen.id, None, _OFFERED)
    seated = request.query_params.getall("player", [])
    sides = [seated[:2], seated[2:]] if len(seated) == 4 else [[player] for player in seated]
    forecast = None
    try:
        if seated:
            forecast = await forecasts.forecast(request.ctx, tuple(map(tuple, sides)), chosen.id)
    except Invalid as refusal:
        request.refusal = refusal
    return request.render(
        "ratings/forecast",
        pools=in_use,
        pool=chosen,
        rated=rated.items,
        seated=seated,
        forecast=forecast,
    )


@get("/players/{player:str}")
async def player_page(
    request: PageRequest, player: PathId, pool: WhichPool = None, after: After = None
) -> Html:
    return await _render_profile(request, [player], pool, paging_window(after, _EXPLAINED))


@get("/partnerships/{one:str}/{other:str}")
async def partnership_page(
    request: PageRequest, one: PathId, other: PathId, pool: WhichPool = None, after: After = None
) -> Html:
    return await _render_profile(request, [one, other], pool, paging_window(after, _EXPLAINED))


@get("/ratings/games/{game:str}")
async def rated_game(request: PageRequest, game: PathId) -> Html:
    """Lead to an online game's table, or to the match that a real-card game was part of."""
    match await history.locate_real_card_game(request.ctx, game):
        case None:
            await request.ctx.games.load(game)
            return request.redirect(f"/games/{game}")
        case tournament, None:
            return request.redirect(f"/tournaments/{tournament}")
        case tournament, match:
            return request.redirect(f"/tournaments/{tournament}/matches/{match}")


async def _pools_and_chosen(
    request: PageRequest, pool: str | None
) -> tuple[list[pools.Pool], pools.Pool]:
    """Return the pools that have ratings, and the one to show."""
    in_use = await leaderboards.pools_in_use(request.ctx)
    return in_use, await pools.get(request.ctx, pool or (in_use[0].id if in_use else "people"))


async def _render_leaderboard(
    request: PageRequest, size: int, pool: str | None, after: str | None
) -> Html:
    in_use, chosen = await _pools_and_chosen(request, pool)
    page = await leaderboards.leaderboard(request.ctx, size, chosen.id, after, _LISTED)
    above = leaderboards.rows_before_cursor(after)
    return request.render(
        "ratings/leaderboard", pools=in_use, pool=chosen, size=size, page=page, above=above
    )


async def _render_profile(
    request: PageRequest, team: list[str], pool: str | None, wanted: Window
) -> Html:
    ctx = request.ctx
    found = await players.find(ctx, team)
    if (people := [found[id_].merged_into or id_ for id_ in team]) != team:
        return request.redirect(f"/{'partnerships' if team[1:] else 'players'}/{'/'.join(people)}")
    ratings = await leaderboards.own_and_partnership_ratings(ctx, team)
    own = [each for each in ratings if sorted(each.players) == sorted(team)]
    shown = next((each for each in own if each.pool == pool), own[0] if own else None)
    values: dict[str, object] = {"people": [found[id_] for id_ in team], "own": own, "shown": shown}
    if not team[1:]:
        values["member"] = await member_season(ctx, team[0], request.query_params.get("season"))
    if shown:
        charted = (await history.history(ctx, team, shown.pool, Window(None, _CHARTED))).items
        values |= {
            "chart": Markup(rating_chart.draw(charted[::-1])) if charted else None,
            "changes": await history.history(ctx, team, shown.pool, wanted),
            "partnerships": [r for r in ratings if r.pool == shown.pool and r.players[len(team) :]],
        }
    return request.render("ratings/profile", **values)
