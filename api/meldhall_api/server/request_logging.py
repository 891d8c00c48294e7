"""What surrounds every request: an id, a line in the log, and its metrics."""

import asyncio
import itertools
import logging
import secrets
from http import HTTPMethod
from time import perf_counter
from typing import Any

from litestar.types import ASGIApp

from meldhall_api.server import logs
from meldhall_api.web import metrics
from meldhall_service.runtime.context import AppContext

_METHODS = frozenset(HTTPMethod)

_log = logging.getLogger(__name__)


class RequestLogger:
    """ASGI middleware that gives each request an id, and logs and times it."""

    def __init__(self, app: ASGIApp, ctx: AppContext) -> None:
        self._app, self._ctx = app, ctx
        self._ids = map(f"{secrets.token_hex(4)}-{{:x}}".format, itertools.count(1))
        self._open = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        began, id_ = perf_counter(), next(self._ids)
        logs.request_id.set(id_)

        async def sending(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-request-id", id_.encode())]
                _record_request(scope, message["status"], perf_counter() - began)
            await send(message)

        self._open += 1
        try:
            await self._app(scope, receive, sending)
        finally:
            self._open -= 1

    async def keep_gauges(self) -> None:
        """Update this worker's gauges twice a second, until cancelled."""
        while True:
            metrics.update_gauges(self._ctx, self._open)
            await asyncio.sleep(0.5)


def _record_request(scope: Any, status: int, seconds: float) -> None:
    """Time and log a request under its route's pattern, since a sign-in link's path is a secret."""
    method = scope["method"] if scope["method"] in _METHODS else "other"
    route = scope.get("path_template", "unknown")
    metrics.request_histogram(method, route, status).observe(seconds)
    if _log.isEnabledFor(logging.INFO):
        params, caller = scope.get("path_params", {}), scope.get("user")
        fields = {
            "method": method,
            "route": route,
            "status": status,
            "ms": round(1000 * seconds, 1),
            "caller": caller and caller.id,
            "address": (scope.get("client") or [None])[0],
        }
        # An id that led nowhere is whatever somebody typed.
        if status < 400 or status in (409, 422):
            fields |= {name: params.get(name) for name in ("game", "tournament", "dispute")}
        _log.info("request", extra={"fields": fields})
