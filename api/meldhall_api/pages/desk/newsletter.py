"""The desk's newsletter: a paragraph to paste, and two files to save."""

from litestar import Response, get

from meldhall_api.pages.desk.frame import DESK, load_desk, render_desk
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_api.web.responses import download_response
from meldhall_service.prizes import newsletter, newsletter_files


@get(f"{DESK}/newsletter")
async def newsletter_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    letter = await newsletter.compose(request.ctx, request.caller, tournament)
    return await render_desk(request, words, "newsletter", letter=letter)


@get(f"{DESK}/newsletter.html", costly=True)
async def save_results_page(request: PageRequest, tournament: PathId) -> Response[bytes]:
    return download_response(
        *await newsletter_files.results_page(request.ctx, request.caller, tournament)
    )


@get(f"{DESK}/newsletter.xlsx", costly=True)
async def save_workbook(request: PageRequest, tournament: PathId) -> Response[bytes]:
    return download_response(
        *await newsletter_files.workbook(request.ctx, request.caller, tournament)
    )
