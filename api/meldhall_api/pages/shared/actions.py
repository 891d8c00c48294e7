"""The decorator for a handler that a form posts to."""

import functools
import inspect
import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import quote

from litestar import post
from litestar.handlers import HTTPRouteHandler

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_engine.refusals import Refusal

Handler = Callable[..., Awaitable[Html]]


def action(
    path: str, page: HTTPRouteHandler, **options: Any
) -> Callable[[Handler], HTTPRouteHandler]:
    """Make a POST handler for a form on `page`.

    If it is refused, the page is shown again with the reason and all that was typed. The page gets
    those of the action's arguments that it takes too.
    """
    taken = inspect.signature(page.fn).parameters

    def decorate(handler: Handler) -> HTTPRouteHandler:
        @functools.wraps(handler)
        async def act(request: PageRequest, **arguments: Any) -> Html:
            await request.read_form()
            try:
                return await handler(request, **arguments)
            except Refusal as refusal:
                request.refusal = refusal
                request.shown_at = re.sub(
                    r"{(\w+):\w+}", lambda name: quote(str(arguments[name[1]])), min(page.paths)
                )
                shared = {name: value for name, value in arguments.items() if name in taken}
                again: Html = await page.fn(request, **shared)
                return again

        return post(path, **options)(act)

    return decorate
