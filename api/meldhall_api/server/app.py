"""The Litestar application."""

from collections import defaultdict
from typing import Any

from litestar import Litestar, Request, Response, Router, route
from litestar.datastructures import State
from litestar.handlers import HTTPRouteHandler

from meldhall_api import pages
from meldhall_api.pages.shared.errors import error_page
from meldhall_api.routes import ROUTES
from meldhall_api.web import problems
from meldhall_api.web.api_request import ApiRequest, admit_request
from meldhall_service.runtime.context import AppContext

LARGEST_REQUEST = 1_000_000


def create_app(ctx: AppContext | None) -> Litestar:
    """Build the application from the routes and the pages. With None, it can only be described."""
    api = Router(
        "/",
        route_handlers=[*_options_routes(), *ROUTES],
        before_request=admit_request,
        request_class=ApiRequest,
        exception_handlers={Exception: problems.problem_response},
    )
    return Litestar(
        [api, pages.router()],
        state=State({"ctx": ctx}),
        request_max_body_size=LARGEST_REQUEST,
        exception_handlers={Exception: _respond_outside_any_route},
        # Litestar's own document drops constraints that ours keeps: see `web/openapi.py`.
        openapi_config=None,
        logging_config=None,
    )


def _respond_outside_any_route(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """Answer an unknown address with a page for a browser, and a problem for anything else."""
    browsing = "text/html" in request.headers.get("accept", "")
    respond = error_page if browsing else problems.problem_response
    return respond(request, error)


def _options_routes() -> list[HTTPRouteHandler]:
    """Make a route that answers OPTIONS for each path.

    Litestar's own lists only the first method registered for it.
    """
    allowed: dict[str, set[str]] = defaultdict(lambda: {"OPTIONS"})
    for handler in ROUTES:
        for path in handler.paths:
            allowed[path] |= handler.http_methods

    async def list_methods() -> None:
        pass

    return [
        route(
            path,
            http_method="OPTIONS",
            status_code=204,
            response_headers={"Allow": ", ".join(sorted(methods))},
            include_in_schema=False,
            token="unused",
        )(list_methods)
        for path, methods in allowed.items()
    ]
