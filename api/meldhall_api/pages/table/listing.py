"""The games that there are to watch, and the reader's own."""

from litestar import get

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, paging_window
from meldhall_service.accounts import players
from meldhall_service.games import invitations
from meldhall_service.ladders.hosting import ladders_playing_twins
from meldhall_service.ladders.reports import namesakes
from meldhall_service.projections import game_list

_SHOWN = 30


@get("/games")
async def games_page(request: PageRequest, after: After = None) -> Html:
    ctx = request.ctx
    games = await game_list.list_games(ctx.db, None, paging_window(after, _SHOWN))
    passes = request.passes if after is None else []
    own = [
        game
        for game in await game_list.live_games(ctx.db, {each.caller.id for each in passes})
        if any(
            each.caller.id in game.seats.values() and each.scope in (None, game.tournament, game.id)
            for each in passes
        )
    ]
    # Anybody can seat a player unasked, and so could bury the game whose clock is running.
    own.sort(key=lambda game: game.tournament is None)
    lobbies = await invitations.lobbies_seating(
        ctx, {p.caller.id for p in passes if not p.tournament}
    )
    seats = [game.seats for game in (*own, *games.items)] + [each.setup.seats for each in lobbies]
    people = await players.find(ctx, {id_ for each in seats for id_ in each.values()})
    ladders = {game.ladder for game in (*own, *games.items) if game.ladder}
    return request.render(
        "table/games",
        games=games,
        own=own,
        lobbies=lobbies,
        people=people,
        mirrored=await ladders_playing_twins(ctx.db, ladders),
        namesakes=await namesakes(ctx, ladders),
    )
