"""A route parses, calls one service function and returns. Its docstring goes into the OpenAPI."""

from litestar.handlers import HTTPRouteHandler

from meldhall_api.routes import (
    audits,
    disputes,
    games,
    players,
    ratings,
    rules,
    server,
    tournaments,
)

ROUTES = [
    handler
    for module in (server, rules, players, games, tournaments, ratings, audits, disputes)
    for handler in vars(module).values()
    if isinstance(handler, HTTPRouteHandler)
]
