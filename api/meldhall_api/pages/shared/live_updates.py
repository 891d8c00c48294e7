"""The stream that tells a page to fetch its live part again. It carries nothing but a number."""

from collections.abc import AsyncIterator

from litestar import get
from litestar.response import Stream

from meldhall_api.pages.shared.page_request import PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_api.web.responses import event_stream
from meldhall_service.runtime import changes
from meldhall_service.store.database import DATABASE_DOWN


@get("/changes/{stream:str}", token="unused")
async def follow_changes(request: PageRequest, stream: PathId) -> Stream:
    first = await changes.current_version(request.ctx, stream)

    async def messages() -> AsyncIterator[str]:
        yield f"retry: 1000\ndata: {first}\n\n"
        try:
            async for version in changes.follow_versions(request.ctx, stream, first):
                yield "event: quiet\ndata:\n\n" if version is None else f"data: {version}\n\n"
        except DATABASE_DOWN:
            return

    return event_stream(messages())
