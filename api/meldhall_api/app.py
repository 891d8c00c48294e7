"""The Litestar application."""

from collections import defaultdict

from litestar import Litestar, route
from litestar.datastructures import State
from litestar.handlers import HTTPRouteHandler

from meldhall_api import problems
from meldhall_api.call import Call, check_query, identify
from meldhall_api.routes import ROUTES
from meldhall_service.hall import Hall

LARGEST_REQUEST = 1_000_000


def create_app(hall: Hall | None) -> Litestar:
    """With no hall, the app can only be described."""
    return Litestar(
        [*_options_routes(), *ROUTES],
        state=State({"hall": hall}),
        guards=[identify, check_query],
        request_class=Call,
        request_max_body_size=LARGEST_REQUEST,
        exception_handlers={Exception: problems.respond},
        # Litestar's own document drops constraints that ours keeps: see `openapi.py`.
        openapi_config=None,
        logging_config=None,
    )


def _options_routes() -> list[HTTPRouteHandler]:
    """Litestar's own answer to OPTIONS lists only the first method registered for a path."""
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
