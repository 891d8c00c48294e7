"""Ladders as anybody sees them: the table, each bot's record, and the games."""

from typing import Annotated, Any

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.shared import shared_pages
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_engine.ladder.ranking import GAMES_TO_RANK
from meldhall_service.accounts import players
from meldhall_service.competitions import reports as competitions
from meldhall_service.ladders import game_lists, hosting, reports
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.ladders.standings_cache import standings_cache
from meldhall_service.runtime.context import AppContext

LADDER = "/ladders/{ladder:str}"

_GAMES_BESIDE_A_TABLE = 6
_GAMES_A_PAGE = 30

Id = Annotated[str | None, QueryParameter()]


@get("/ladders")
async def ladders_page(request: PageRequest, after: After = None) -> Html:
    page = await hosting.list_all(request.ctx, paging_window(after, PAGE))
    return request.render("ladders/list", page=page)


@get(LADDER)
async def ladder_page(request: PageRequest, ladder: PathId, after: After = None) -> Html:
    async def draw(request: PageRequest) -> Html:
        ctx = request.ctx
        found = await hosting.get(ctx.db, ladder)
        return request.render(
            "ladders/table",
            ladder=found,
            competition=await competitions.competition(ctx, ladder) if found.stage else None,
            page=await reports.table(ctx, ladder, paging_window(after, PAGE)),
            games_to_rank=GAMES_TO_RANK,
            **await _games(ctx, found, None, None, _GAMES_BESIDE_A_TABLE),
        )

    return await _shared(request, ladder, draw)


@get(f"{LADDER}/games")
async def ladder_games_page(
    request: PageRequest, ladder: PathId, player: Id = None, after: Id = None
) -> Html:
    async def draw(request: PageRequest) -> Html:
        ctx = request.ctx
        found = await hosting.get(ctx.db, ladder)
        return request.render(
            "ladders/games",
            ladder=found,
            entry=await reports.entry(ctx, ladder, player) if player else None,
            is_first_page=not after,
            **await _games(ctx, found, player or None, after or None, _GAMES_A_PAGE),
        )

    return await _shared(request, ladder, draw)


@get(f"{LADDER}/{{player:str}}")
async def entry_page(
    request: PageRequest, ladder: PathId, player: PathId, after: After = None
) -> Html:
    async def draw(request: PageRequest) -> Html:
        ctx = request.ctx
        found = await hosting.get(ctx.db, ladder)
        return request.render(
            "ladders/entry",
            ladder=found,
            entry=await reports.entry(ctx, ladder, player),
            page=await reports.head_to_head(ctx, ladder, player, paging_window(after, PAGE)),
            games_to_rank=GAMES_TO_RANK,
            **await _games(ctx, found, player, None, _GAMES_BESIDE_A_TABLE),
        )

    return await _shared(request, ladder, draw)


async def _shared(request: PageRequest, ladder: str, draw: shared_pages.Draw) -> Html:
    """Draw a page once for all its readers, unless that could keep something out of date.

    Until a deadline, a competition also depends on outages, and on which bots were seen last.
    """
    stage = (await hosting.get(request.ctx.db, ladder)).stage
    if stage == "practice" or standings_cache(request.ctx).may_lag(ladder):
        return await draw(request)
    return await shared_pages.render(request, ladder, draw)


async def _games(
    ctx: AppContext, ladder: Ladder, player: str | None, after: str | None, most: int
) -> dict[str, Any]:
    """Fetch the games in play and finished, with their players, for a template."""
    in_play = await game_lists.in_play(ctx.db, ladder, player, most)
    finished = await game_lists.finished(ctx.db, ladder, player, after, most)
    shown = [*in_play.newest, *(game.summary for game in finished.items)]
    people = await players.find(ctx, {id_ for game in shown for id_ in game.seats.values()})
    namesakes = await reports.namesakes(ctx, [ladder.id])
    return {"in_play": in_play, "finished": finished, "people": people, "namesakes": namesakes}
