"""Middleware for the two routes that bots play by, which spares them Litestar's general machinery.

A request meets the same guards, the same reading of its body and the same function. Only the
working out of arguments and the dressing of the reply are left out. Any request that is at all
unusual goes the long way, so every complaint about a parameter comes from there.
"""

import re
from functools import lru_cache
from typing import Any

import msgspec
from litestar.exceptions import ClientException
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp

from meldhall_api.web import admission
from meldhall_api.web.api_request import ApiRequest, identify_caller, raw_header
from meldhall_engine.refusals import Refusal

# Anything longer goes the long way, where its size is checked.
_MOST_BYTES = 4096
_PLAIN_PARAMETER = re.compile(r"(wait|after|limit)=([0-9.]{1,18})")

_encode = msgspec.json.Encoder().encode


def fast_path_middleware(app: ASGIApp) -> ASGIApp:
    """Call a route directly.

    It must take text from its path, have a default for each query parameter, take a body only if
    it is a POST, and reply with a Struct. A route that is marked `commit_checks_token` must hand
    `request.deferred_check` to its commit. No reply or refusal is sent until that check is made.
    """
    # Litestar wraps each route apart, so these caches are one route's.
    parameter_types = lru_cache(1)(_parameter_types)

    @lru_cache(maxsize=64)
    def read_query(route: HTTPRouteHandler, query: bytes) -> dict[str, Any] | None:
        return _read_query(query, parameter_types(route))

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        route, query, has_body = scope["route_handler"], scope["query_string"], False
        arguments = read_query(route, query) if len(query) < 100 else None
        if scope["method"] == "POST":
            has_body = 0 < int(raw_header(scope, b"content-length") or 0) <= _MOST_BYTES
        if arguments is None or not (has_body or scope["method"] == "GET"):
            return await app(scope, receive, send)
        request = ApiRequest(scope, receive, send)
        await admission.check_database(request, route)
        if route.opt.get("commit_checks_token"):
            request.presume_caller()
        if not (deferred := request.deferred_check):
            await identify_caller(request, route)
        try:
            await admission.check_rate_and_wait_turn(request, route)
            body = {"data": request.parse(await _read_body(receive))} if has_body else {}
            reply = _encode(await route.fn(request, **body, **arguments, **scope["path_params"]))
        except Refusal:
            if deferred:
                await deferred.make()
            raise
        if deferred and deferred.token_id:
            await deferred.make()
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(reply))]
        await send({"type": "http.response.start", "status": route.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": reply})
        return None

    return answer


def _read_query(query: bytes, types: dict[str, Any]) -> dict[str, Any] | None:
    """Return a query's arguments, if each is a number that the route takes, and is given once."""
    arguments = {}
    for part in query.decode("latin-1").split("&") if query else ():
        found = _PLAIN_PARAMETER.fullmatch(part)
        if not found or found[1] in arguments or found[1] not in types:
            return None
        try:
            arguments[found[1]] = msgspec.convert(found[2], types[found[1]], strict=False)
        except msgspec.ValidationError:
            return None
    return arguments


def _parameter_types(route: HTTPRouteHandler) -> dict[str, Any]:
    """The types, with their limits, against which Litestar checks this route's parameters."""
    return {field.name: field.type for field in msgspec.structs.fields(route.signature_model)}


async def _read_body(receive: Any) -> bytes:
    body: bytes = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message["body"])
        if not message["more_body"]:
            return body
    raise ClientException("The connection was closed before the end of the body.")
