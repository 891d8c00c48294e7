"""The JSON API.

A route parses, calls one service function and returns. Its docstring goes into `openapi.yaml`, as
does that of a body's class, and its module's name is its tag there.
"""

from litestar.handlers import HTTPRouteHandler

from meldhall_api.routes import (
    adjustments,
    administrator,
    audits,
    brackets,
    competitions,
    disputes,
    entrants,
    games,
    ladders,
    matches,
    members,
    players,
    pools,
    prizes,
    ratings,
    rules,
    screen,
    seasons,
    self_entry,
    server,
    sign_in,
    tournaments,
    upkeep,
    volunteers,
)

_MODULES = (
    server,
    rules,
    players,
    members,
    sign_in,
    games,
    tournaments,
    entrants,
    self_entry,
    volunteers,
    matches,
    adjustments,
    brackets,
    prizes,
    seasons,
    ladders,
    competitions,
    ratings,
    pools,
    audits,
    disputes,
    screen,
    upkeep,
    administrator,
)

ROUTES = [
    handler
    for module in _MODULES
    for handler in vars(module).values()
    if isinstance(handler, HTTPRouteHandler)
]
