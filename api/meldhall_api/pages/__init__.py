"""The web pages. Like a route, a page parses, calls the service and returns."""

import pkgutil
from importlib import import_module

from litestar import Router
from litestar.handlers import HTTPRouteHandler

from meldhall_api.admission import check_database, check_rate
from meldhall_api.pages import errors
from meldhall_api.pages.guards import HEADERS, recognise, refuse_cross_site
from meldhall_api.pages.visit import Visit


def handlers() -> list[HTTPRouteHandler]:
    """Every page and action in this package."""
    modules = [import_module(each.name) for each in pkgutil.walk_packages(__path__, f"{__name__}.")]
    found = (each for module in modules for each in vars(module).values())
    return list({id(each): each for each in found if isinstance(each, HTTPRouteHandler)}.values())


def router() -> Router:
    return Router(
        "/",
        route_handlers=handlers(),
        guards=[refuse_cross_site, check_database, recognise, check_rate],
        request_class=Visit,
        response_headers=HEADERS,
        exception_handlers={Exception: errors.respond},
        include_in_schema=False,
    )
