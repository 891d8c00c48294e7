"""Drawing a public page once for each edition, and giving that to all who ask for it.

It is drawn for a request that has no cookie, header or viewer, so it cannot hold anything of one
reader's. Only its content is shared. The frame around that is drawn for each reader.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_service.runtime import changes
from meldhall_service.runtime.changes import Edition
from meldhall_service.runtime.context import AppContext, per_worker

Draw = Callable[[PageRequest], Awaitable[Html]]

_MOST_KEPT = 32
_IMPERSONAL = ("type", "method", "scheme", "server", "path", "query_string", "app", "litestar_app")
# What users type is escaped, so it cannot pass for one of these marks.
_CONTENT = "<!--content-->"
_BLANK = re.compile(r"<!--(?:for ([^>]*)-->(.*?)<!--/for|until (\d+))-->", re.DOTALL)

_moments = count()


class _Content:
    """A page's content, with the places where something is filled in for each reader."""

    def __init__(self, marked: str) -> None:
        self._additions: dict[str, list[tuple[int, bytes]]] = {}
        self._deadlines: list[tuple[int, int]] = []
        pieces = _BLANK.split(marked)
        self._common, at = memoryview("".join(pieces[::4]).encode()), 0
        for start in range(0, len(pieces) - 1, 4):
            common, owners, addition, deadline = pieces[start : start + 4]
            at += len(common.encode())
            if deadline:
                self._deadlines.append((at, int(deadline)))
            for owner in (owners or "").split():
                self._additions.setdefault(owner, []).append((at, addition.encode()))

    def for_reader(self, request: PageRequest) -> bytes:
        now, pieces, start = request.ctx.now(), list[bytes | memoryview](), 0
        blanks = {each for owner in request.own for each in self._additions.get(owner, ())}
        blanks.update((at, b"%d" % (deadline - now)) for at, deadline in self._deadlines)
        for at, words in sorted(blanks):
            pieces += [self._common[start:at], words]
            start = at
        return b"".join([*pieces, self._common[start:]])


class _Drawing(NamedTuple):
    content: _Content
    template: str
    values: dict[str, Any]
    began: int
    # None if that changed while it was being drawn.
    edition: Edition | None


class _NobodysRequest(PageRequest):
    """Leaves marks where a page has something for one reader, and notes what was rendered."""

    content_mark = Markup(_CONTENT)
    rendered: tuple[str, dict[str, Any]]

    def only_for(self, owners: str, html: str) -> Markup:
        return Markup(f"<!--for {escape(owners)}-->{escape(html)}<!--/for-->")

    def milliseconds_until(self, deadline: int) -> Markup:
        return Markup("<!--until {}-->").format(deadline)

    def render(self, template: str, /, **values: Any) -> Html:
        self.rendered = template, values
        return super().render(template, **values)


class _Page:
    def __init__(self) -> None:
        self.drawing: _Drawing | None = None
        self.being_drawn = asyncio.Lock()


@per_worker
def _pages(ctx: AppContext) -> dict[str, _Page]:
    return {}


async def render(request: PageRequest, stream: str, draw: Draw) -> Html:
    """Reply with the page that `draw` renders for a stranger.

    Its content may depend only on the address, on `stream`, and on names.
    """
    if request.refusal:
        return await draw(request)
    asked, pages = next(_moments), _pages(request.ctx)
    edition = await changes.edition_of(request.ctx, stream)
    pages[request.page_url] = page = pages.pop(request.page_url, None) or _Page()
    if len(pages) > _MOST_KEPT:
        del pages[next(iter(pages))]
    async with page.being_drawn:
        drawing = page.drawing
        if drawing is None or (drawing.edition != edition and drawing.began < asked):
            page.drawing = drawing = await _draw(request, stream, draw)
    content = drawing.content.for_reader(request)
    if request.is_refresh:
        return request.reply(content)
    whole = drawing.values | {"shared_content": Markup(content.decode())}
    return request.render(drawing.template, **whole)


async def _draw(request: PageRequest, stream: str, draw: Draw) -> _Drawing:
    given: Any = request.scope
    scope: Any = {name: given[name] for name in _IMPERSONAL} | {"headers": [], "state": {}}
    nobodys, began = _NobodysRequest(scope), next(_moments)
    edition = await changes.edition_of(request.ctx, stream)
    _, marked, _ = (await draw(nobodys)).content.split(_CONTENT)
    is_whole = edition == await changes.edition_of(request.ctx, stream)
    return _Drawing(_Content(marked), *nobodys.rendered, began, edition if is_whole else None)
