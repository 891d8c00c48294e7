"""Bot ladders: their tables, and each entry's record against the others."""

from litestar import get

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PAGE, After, PathId, window
from meldhall_service.ladders import hosting, reports


@get("/ladders")
async def ladders_page(request: PageRequest, after: After = None) -> Html:
    page = await hosting.list_all(request.ctx, window(after, PAGE))
    return request.render("ladders/list", page=page)


@get("/ladders/{ladder:str}")
async def ladder_page(request: PageRequest, ladder: PathId, after: After = None) -> Html:
    return request.render(
        "ladders/table",
        ladder=await hosting.get(request.ctx.db, ladder),
        page=await reports.table(request.ctx, ladder, window(after, PAGE)),
    )


@get("/ladders/{ladder:str}/{player:str}")
async def entry_page(
    request: PageRequest, ladder: PathId, player: PathId, after: After = None
) -> Html:
    return request.render(
        "ladders/entry",
        ladder=await hosting.get(request.ctx.db, ladder),
        entry=await reports.entry(request.ctx, ladder, player),
        page=await reports.head_to_head(request.ctx, ladder, player, window(after, PAGE)),
    )
