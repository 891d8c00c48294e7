"""The stream that tells a page to fetch its live part again. It carries nothing but a number."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from litestar import get
from litestar.response import Stream

from meldhall_api.pages.shared.page_request import PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_api.web.responses import event_stream
from meldhall_service.runtime import changes
from meldhall_service.runtime.changes import Edition

QUIET = "event: quiet\ndata:\n\n"


def first_refresh_message(edition: Edition) -> str:
    """Have the page fetched at once, since it may have been drawn before this edition."""
    return f"retry: 1000\n{refresh_message(edition)}"


def refresh_message(edition: Edition) -> str:
    return f"data: {edition.version or 0}\n\n"


@get("/changes/{stream:str}", token="unused")
async def follow_changes(request: PageRequest, stream: PathId) -> Stream:
    first = await changes.edition_or_not_found(request.ctx, stream)

    async def messages() -> AsyncIterator[str]:
        yield first_refresh_message(first)
        async with aclosing(changes.follow(request.ctx, stream, first)) as following:
            async for change in following:
                yield refresh_message(change.after) if change else QUIET

    return event_stream(messages())
