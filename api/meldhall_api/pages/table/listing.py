"""The games that there are to watch, and the reader's own."""

from litestar import get

from meldhall_api.pages.table import guests
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import After, window
from meldhall_service import players
from meldhall_service.games import catalogue

_SHOWN = 30


@get("/games")
async def games_page(request: Visit, after: After = None) -> Html:
    hall, player = request.hall, guests.player_at(request)
    games = await catalogue.list_games(hall.pool, None, window(after, _SHOWN))
    own = []
    if player and after is None:
        latest = await catalogue.list_games(hall.pool, player.id, window(None, _SHOWN))
        own = [game for game in latest.items if game.ending is None]
    seated = {id_ for game in (*own, *games.items) for id_ in game.seats.values()}
    return request.show(
        "table/games", games=games, own=own, people=await players.find(hall, seated)
    )
