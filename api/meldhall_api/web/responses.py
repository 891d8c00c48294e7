"""Responses that are neither JSON nor a page: files to save, and server-sent events."""

from collections.abc import AsyncIterator

from litestar import Response
from litestar.response import Stream

from meldhall_api.web.api_request import ApiRequest
from meldhall_service.upkeep.download import download

BINARY = "application/octet-stream"
CSV = "text/csv"
EVENT_STREAM = "text/event-stream"


def csv_file(name: str, content: bytes) -> Response[bytes]:
    """Send a spreadsheet for the browser to save as `name`.csv."""
    return download_response(f"{name}.csv", CSV, content)


def download_response(name: str, media_type: str, content: bytes) -> Response[bytes]:
    """Send a file for the browser to save under this name, and not to show."""
    return Response(content, media_type=media_type, headers=_save_as(name))


def streamed_file(name: str, media_type: str, pieces: AsyncIterator[bytes]) -> Response[bytes]:
    """Send a file for the browser to save, a piece at a time."""
    return Stream(pieces, media_type=media_type, headers=_save_as(name))  # type: ignore[return-value]


async def backup_file(request: ApiRequest) -> Response[bytes]:
    """Take a backup for the administrator, and send it as a file."""
    name, size, chunks = await download(request.ctx, request.caller)
    headers = _save_as(name) | {"Content-Length": str(size), "Cache-Control": "no-store"}
    return Stream(chunks, media_type=BINARY, headers=headers)  # type: ignore[return-value]


def event_stream(messages: AsyncIterator[str] | AsyncIterator[bytes]) -> Stream:
    """Send server-sent events, and tell caches and proxies not to hold them back."""
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Stream(messages, media_type=EVENT_STREAM, headers=headers)


def _save_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
