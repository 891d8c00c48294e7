"""The web pages. Like a route, a page parses, calls the service and returns."""

import pkgutil
from importlib import import_module

from litestar import Router
from litestar.handlers import HTTPRouteHandler

from meldhall_api.pages.shared import errors
from meldhall_api.pages.shared.guards import HEADERS, admit_browser
from meldhall_api.pages.shared.page_request import PageRequest


def handlers() -> list[HTTPRouteHandler]:
    """Find every page and action in this package, so that none has to be registered."""
    modules = [import_module(each.name) for each in pkgutil.walk_packages(__path__, f"{__name__}.")]
    found = (each for module in modules for each in vars(module).values())
    return list({id(each): each for each in found if isinstance(each, HTTPRouteHandler)}.values())


def router() -> Router:
    """Build the router that serves every page, with the guards and headers that they share."""
    return Router(
        "/",
        route_handlers=handlers(),
        guards=[admit_browser],
        request_class=PageRequest,
        response_headers=HEADERS,
        exception_handlers={Exception: errors.error_page},
        include_in_schema=False,
    )
