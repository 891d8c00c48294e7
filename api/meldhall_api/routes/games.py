"""Routes for creating, playing and following a game."""

from collections.abc import AsyncIterator
from typing import Annotated

import msgspec
from litestar import Response, get, post
from litestar.params import HeaderParameter, JSONBody, QueryParameter
from msgspec import Meta

from meldhall_api.routes.rules import RulesChoice, chosen_rules
from meldhall_api.routes.shared import Body, Created, Limit, PlayerId, PoolChoice, Text
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.fast_path import fast_path_middleware
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_api.web.responses import EVENT_STREAM, event_stream
from meldhall_engine.core.seats import Seat
from meldhall_engine.game import View
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.log import LoggedEvent
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.moves import Move
from meldhall_service.games import feed, hosting, play, remarks
from meldhall_service.games.remarks import Remark
from meldhall_service.projections import game_list
from meldhall_service.projections.game_list import GameSummary
from meldhall_service.runtime.callers import Unauthenticated
from meldhall_service.store.database import DATABASE_DOWN
from meldhall_service.store.paging import Page

Wait = Annotated[float, QueryParameter(ge=0, le=60, description="The most seconds to wait.")]
WhichSeat = Annotated[Seat | None, QueryParameter(description="For a caller who holds two seats.")]
LastEventId = Annotated[
    str | None,
    HeaderParameter(
        name="Last-Event-ID", pattern="^[0-9]{1,18}$", description="Takes the place of `after`."
    ),
]


class Seats(Body, kw_only=True, rename=str.upper, omit_defaults=True):
    """Players' ids, or `house:expert`, `house:steady` or `house:random`. Three have no West."""

    n: PlayerId
    e: PlayerId
    s: PlayerId
    w: PlayerId | None = None


class NewGame(Body, kw_only=True):
    seats: Seats
    rules: RulesChoice = "standard"
    enforcement: Enforcement = "strict"
    rated: bool = False
    pool: PoolChoice | None = None
    clock: TimeControl | None = None
    dealer: Annotated[Seat | None, Meta(description="Where the rules let the host choose.")] = None


class MoveRequest(Body, kw_only=True):
    turn: Annotated[int, Meta(ge=0, lt=2**31, description="From the view that was answered.")]
    move: Move
    seat: Seat | None = None


class NewRemark(Body, kw_only=True):
    text: Text
    seat: Seat | None = None


@post("/v1/games", keyed=True, problems=[403, 404, 409, 422])
async def create_game(request: ApiRequest, data: JSONBody[NewGame]) -> Created:
    """Create a game, and deal its first hand.

    Unless a director creates it, a rated game counts only if every seat accepts it.
    """
    game = await hosting.create(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        rules=chosen_rules(data.rules),
        seats=msgspec.to_builtins(data.seats),
        enforcement=data.enforcement,
        rated=data.rated,
        pool=data.pool,
        clock=data.clock,
        dealer=data.dealer,
    )
    return Created(game)


@get("/v1/games", token="optional")
async def list_games(
    request: ApiRequest,
    player: Annotated[str | None, QueryParameter(description="Only this player's.")] = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[GameSummary]:
    """Games, newest first."""
    return await game_list.list_games(request.ctx.db, player, paging_window(after, limit))


@get("/v1/games/{game:str}", token="optional", problems=[403])
async def get_game(request: ApiRequest, game: PathId, seat: WhichSeat = None) -> View:
    """The game from the caller's seat, or as a spectator sees it."""
    return await play.current_view(request.ctx, request.viewer, game, seat)


@post("/v1/games/{game:str}/accept", status_code=200, problems=[403, 409])
async def accept_game(request: ApiRequest, game: PathId) -> View:
    """Agree that a game is rated, before your first move in it."""
    return await hosting.accept(request.ctx, request.caller, game)


@post("/v1/games/{game:str}/cancel", status_code=200, problems=[403, 409])
async def cancel_game(request: ApiRequest, game: PathId) -> View:
    """Call off a game outside any tournament. Only the administrator may, if it is rated."""
    return await hosting.cancel(request.ctx, request.caller, game)


@post("/v1/games/{game:str}/remarks", keyed=True, problems=[403, 422])
async def make_remark(request: ApiRequest, game: PathId, data: JSONBody[NewRemark]) -> Created:
    """Say something to the table. Without `table_talk` it is heard only once the hand is over."""
    key = await request.idempotency_key()
    return Created(await remarks.say(request.ctx, request.caller, key, game, data.seat, data.text))


@get("/v1/games/{game:str}/remarks", token="optional", problems=[403])
async def list_remarks(
    request: ApiRequest, game: PathId, after: After = None, limit: Limit = PAGE
) -> Page[Remark]:
    """The remarks that the caller has heard, oldest first."""
    return await remarks.list_visible(
        request.ctx, request.viewer, game, paging_window(after, limit)
    )


@get("/v1/turns", middleware=[fast_path_middleware], waits=True)
async def list_turns(
    request: ApiRequest, wait: Wait = 0, after: After = None, limit: Limit = PAGE
) -> Page[View]:
    """The views in which the caller must act, waiting for one if need be.

    `next` is always set. With it as `after`, only new turns are given, and games that have ended.
    """
    wanted = paging_window(after, limit)
    looking = play.turns(request.ctx, request.caller, wanted, wait, request.check_token_again)
    # A poll that nobody is waiting for must not keep a bot present on its ladders.
    return await (request.while_connected(looking) if wait else looking)


@post(
    "/v1/games/{game:str}/moves",
    status_code=200,
    problems=[403, 409, 422],
    middleware=[fast_path_middleware],
    waits=True,
    commit_checks_token=True,
)
async def make_move(
    request: ApiRequest,
    game: PathId,
    data: JSONBody[MoveRequest],
    wait: Wait = 0,
    seat: WhichSeat = None,
) -> View:
    """Make a move.

    The same move for the same turn succeeds again and adds nothing. With `wait`, the reply is
    held until the caller must act again or the game ends.
    """
    ctx, caller, deferred = request.ctx, request.caller, request.deferred_check
    sent = play.SentMove(game, data.seat or seat, data.turn, data.move)
    if wait:
        return await play.move_and_wait(
            ctx, caller, sent, deferred, wait, request.check_token_again
        )
    return await play.make_move(ctx, caller, sent, deferred)


@get("/v1/games/{game:str}/events", token="optional", problems=[403], replies=[EVENT_STREAM])
async def list_events(
    request: ApiRequest,
    game: PathId,
    seat: WhichSeat = None,
    after: After = None,
    limit: Limit = 1000,
    last_event_id: LastEventId = None,
) -> Response[Page[LoggedEvent]]:
    """The game's events after version `after`, as the caller may see them.

    With `Accept: text/event-stream` they come as server-sent events, until the game ends.
    A stream that is resumed after that gets 204.
    """
    wanted = paging_window(last_event_id or after, limit)
    if EVENT_STREAM not in request.headers.get("accept", ""):
        return Response(await feed.events(request.ctx, request.viewer, game, seat, wanted))
    batches = await feed.follow(request.ctx, request.viewer, game, seat, wanted.offset)
    if batches is None:
        # This is how a browser is told to stop reconnecting.
        return Response(None, status_code=204)  # type: ignore[arg-type]
    return event_stream(_server_sent_events(request, batches))  # type: ignore[return-value]


async def _server_sent_events(
    request: ApiRequest, batches: AsyncIterator[list[LoggedEvent]]
) -> AsyncIterator[bytes]:
    """Encode a game's events for an event stream, for as long as the token is good."""
    yield b"retry: 1000\n\n"
    try:
        async for batch in batches:
            await request.check_token_again()
            messages = [
                b"id: %d\ndata: %b\n\n" % (e.version, msgspec.json.encode(e)) for e in batch
            ]
            yield b"".join(messages) or b": still here\n\n"
    except (Unauthenticated, *DATABASE_DOWN):
        # The status has been sent. The client reconnects, and is told then.
        return
