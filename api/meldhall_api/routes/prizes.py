"""Routes for a tournament's prizes and its newsletter. They are all for its directors."""

from litestar import Response, get, post, put
from litestar.params import JSONBody
from msgspec import Struct

from meldhall_api.routes.shared import TOURNAMENT
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PathId
from meldhall_api.web.responses import download_response
from meldhall_service.prizes import newsletter, newsletter_files, offer, winners
from meldhall_service.prizes.offer import PrizeOffer
from meldhall_service.prizes.winners import PrizeReport


class NewsletterText(Struct):
    """A `provisional` paragraph says in its own words why the results may still change."""

    paragraph: str
    provisional: bool


@get(f"{TOURNAMENT}/prizes", problems=[403])
async def get_prizes(request: ApiRequest, tournament: PathId) -> PrizeReport:
    """The prizes on offer, and who wins each as things stand."""
    return await winners.report(request.ctx, request.caller, tournament)


@put(f"{TOURNAMENT}/prizes", problems=[403, 409, 422])
async def set_prizes(
    request: ApiRequest, tournament: PathId, data: JSONBody[PrizeOffer]
) -> PrizeReport:
    """Replace the pot and the whole list of prizes, before, during or after play."""
    await offer.change(request.ctx, request.caller, tournament, data)
    return await winners.report(request.ctx, request.caller, tournament)


@post(f"{TOURNAMENT}/prizes/tags", status_code=200, problems=[403])
async def use_todays_tags(request: ApiRequest, tournament: PathId) -> PrizeReport:
    """Have a finished tournament's prizes go by the tags that members have now."""
    await offer.use_todays_tags(request.ctx, request.caller, tournament)
    return await winners.report(request.ctx, request.caller, tournament)


@get(f"{TOURNAMENT}/newsletter", problems=[403])
async def get_newsletter(request: ApiRequest, tournament: PathId) -> NewsletterText:
    """The results, the prizes and the season's leaders, as a paragraph of plain text."""
    letter = await newsletter.compose(request.ctx, request.caller, tournament)
    return NewsletterText(letter.paragraph, bool(letter.warning))


@get(f"{TOURNAMENT}/newsletter.html", problems=[403], replies=[newsletter_files.HTML], costly=True)
async def export_results_page(request: ApiRequest, tournament: PathId) -> Response[bytes]:
    """The results as a page that stands alone in one file."""
    return download_response(
        *await newsletter_files.results_page(request.ctx, request.caller, tournament)
    )


@get(f"{TOURNAMENT}/newsletter.xlsx", problems=[403], replies=[newsletter_files.XLSX], costly=True)
async def export_workbook(request: ApiRequest, tournament: PathId) -> Response[bytes]:
    """The results as a workbook, with names and no ids."""
    return download_response(
        *await newsletter_files.workbook(request.ctx, request.caller, tournament)
    )
