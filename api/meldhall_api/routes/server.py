"""Routes about the server itself: health, readiness, metrics and the OpenAPI document."""

from functools import cache
from typing import Any, Literal

from litestar import Response, get
from msgspec import Struct

from meldhall_api.web import admission, metrics
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.openapi import build_document
from meldhall_service import lifecycle

_describe_once = cache(build_document)


class Health(Struct):
    status: Literal["ok"]


@get("/health", token="unused", public=True)
async def health() -> Health:
    """Whether the server is alive."""
    return Health("ok")


@get("/ready", token="unused", public=True, problems=[503])
async def ready(request: ApiRequest) -> Health:
    """Whether the server can reach its database, and has room on its disk."""
    request.ctx.disk.check()
    await lifecycle.check_ready(request.ctx)
    return Health("ok")


@get("/openapi.json", token="unused", include_in_schema=False)
async def openapi_document(request: ApiRequest) -> dict[str, Any]:
    return _describe_once(request.app)


@get("/metrics", token="unused", public=True, include_in_schema=False)
async def prometheus_metrics(request: ApiRequest) -> Response[bytes]:
    await admission.check_metrics_token(request)
    return Response(
        await metrics.render_metrics(request.ctx), media_type="text/plain; version=0.0.4"
    )
