from functools import cache
from typing import Any, Literal

from litestar import Response, get
from msgspec import Struct

from meldhall_api import admission, metrics
from meldhall_api.call import Call
from meldhall_api.openapi import describe
from meldhall_service import lifecycle

_describe_once = cache(describe)


class Health(Struct):
    status: Literal["ok"]


@get("/health", token="unused")
async def health() -> Health:
    """Whether the server is alive."""
    return Health("ok")


@get("/ready", token="unused", problems=[503])
async def ready(request: Call) -> Health:
    """Whether the server can reach its database, and has room on its disk."""
    request.hall.disk.check()
    await lifecycle.check_ready(request.hall)
    return Health("ok")


@get("/openapi.json", token="unused", include_in_schema=False)
async def openapi_document(request: Call) -> dict[str, Any]:
    return _describe_once(request.app)


@get("/metrics", token="unused", include_in_schema=False)
async def prometheus_metrics(request: Call) -> Response[bytes]:
    await admission.check_scraper(request)
    return Response(await metrics.exposition(request.hall), media_type="text/plain; version=0.0.4")
