"""The Litestar application."""

from litestar import Litestar
from litestar.datastructures import State

from meldhall_api import problems
from meldhall_api.call import Call, identify
from meldhall_api.routes import ROUTES
from meldhall_service.hall import Hall

LARGEST_REQUEST = 1_000_000


def create_app(hall: Hall | None) -> Litestar:
    """With no hall, the app can only be described."""
    return Litestar(
        ROUTES,
        state=State({"hall": hall}),
        guards=[identify],
        request_class=Call,
        request_max_body_size=LARGEST_REQUEST,
        exception_handlers={Exception: problems.respond},
        # Litestar's own document drops constraints that ours keeps: see `openapi.py`.
        openapi_config=None,
        logging_config=None,
    )
