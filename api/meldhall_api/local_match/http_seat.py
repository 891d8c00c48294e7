"""A seat for a bot in any language: the server's two playing routes, on this machine only."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal
from litestar import Litestar, Request, Response, get, post
from litestar.exceptions import NotFoundException, ValidationException
from litestar.params import JSONBody

from meldhall_api.local_match.contenders import Contender
from meldhall_api.local_match.inbox import Inbox
from meldhall_api.routes.games import MoveRequest, Wait, WhichSeat
from meldhall_api.routes.shared import Limit
from meldhall_api.server.app import LARGEST_REQUEST
from meldhall_api.server.http_server import listen, local_url, running_uvicorn
from meldhall_api.web import problems
from meldhall_api.web.api_request import ApiRequest, check_query
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_engine.comparison.mirror import MirroredGame
from meldhall_engine.game import View
from meldhall_engine.refusals import Conflict, Malformed, NotFound
from meldhall_service.store.paging import Page

_HOST = "127.0.0.1"


class HttpSeat(Contender):
    """A contender in another process, which plays over HTTP as it would on a server."""

    def __init__(self, url: str, inbox: Inbox, portal: BlockingPortal) -> None:
        super().__init__(url)
        self._inbox, self._portal = inbox, portal

    def play(self, table: MirroredGame) -> MirroredGame:
        return self._portal.call(self._inbox.play, table)

    def see_end(self, table: MirroredGame) -> None:
        self._portal.call(self._inbox.post, table)


@contextmanager
def http_seat(bot: int, port: int) -> Iterator[HttpSeat]:
    """Serve a seat on `port`, from a thread so that it answers while the other bot thinks."""
    try:
        listener = listen(_HOST, port)
    except Conflict:
        advice = "Name another, or write just `http` for any free one."
        raise Conflict("cannot_listen", f"Cannot listen on port {port}. {advice}") from None
    inbox = Inbox(bot)
    with (
        listener,
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(
            running_uvicorn(_create_app(inbox), listener, inbox.close)
        ),
    ):
        yield HttpSeat(local_url(listener), inbox, portal)


def _create_app(inbox: Inbox) -> Litestar:
    @get("/v1/turns")
    async def list_turns(wait: Wait = 0, after: After = None, limit: Limit = PAGE) -> Page[View]:
        return await inbox.turns(paging_window(after, limit), wait)

    def unreadable(request: Request[Any, Any, Any], error: Exception) -> Response[problems.Problem]:
        reply = problems.problem_response(request, error)
        inbox.fail(f"sent a move that cannot be read. {reply.content.detail}")
        return reply

    @post(
        "/v1/games/{game:str}/moves",
        status_code=200,
        exception_handlers={Malformed: unreadable, ValidationException: unreadable},
    )
    async def make_move(
        game: PathId, data: JSONBody[MoveRequest], wait: Wait = 0, seat: WhichSeat = None
    ) -> View:
        return await inbox.move(game, data.seat or seat, data.turn, data.move, wait)

    def elsewhere(request: Request[Any, Any, Any], _: Exception) -> Response[problems.Problem]:
        said = "`meldhall match` serves only GET /v1/turns and POST /v1/games/{game}/moves."
        return problems.problem_response(request, NotFound("unknown_route", said))

    return Litestar(
        [list_turns, make_move],
        guards=[check_query],
        request_class=ApiRequest,
        request_max_body_size=LARGEST_REQUEST,
        exception_handlers={Exception: problems.problem_response, NotFoundException: elsewhere},
        openapi_config=None,
        logging_config=None,
    )
