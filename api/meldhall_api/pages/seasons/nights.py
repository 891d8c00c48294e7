"""A season's nights: adding tournaments, importing the old spreadsheet, and taking either out."""

from collections import Counter

from litestar import get

from meldhall_api.pages.seasons.frame import SEASON, render_season
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.import_form import LARGEST, ImportForm
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, PathId, paging_window
from meldhall_engine.season.imported_night import USABLE_FIGURES
from meldhall_engine.text.notation import counted
from meldhall_service.seasons import hosting, nights
from meldhall_service.seasons.importing import NightsImport, import_nights
from meldhall_service.seasons.standings import list_nights
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import terms

_OFFERED = 30


@get(f"{SEASON}/nights")
async def nights_page(request: PageRequest, season: PathId, after: After = None) -> Html:
    found = await hosting.get_as_director(request.ctx, request.caller, season)
    return render_season(
        request,
        found,
        "nights",
        nights=(await list_nights(request.ctx, season, EVERYTHING)).items,
        addable=await nights.addable_tournaments(
            request.ctx, request.caller, paging_window(after, _OFFERED)
        ),
    )


@action(f"{SEASON}/nights", nights_page)
async def add_nights(request: PageRequest, season: PathId) -> Html:
    await hosting.get_as_director(request.ctx, request.caller, season)
    if not (ticked := request.form_data.all("tournament")[:_OFFERED]):
        raise BadField("tournament", "Tick the tournaments that belong to this season.")
    for tournament in ticked:
        await terms.change(request.ctx, request.caller, None, tournament, season=season)
    return request.redirect(f"/seasons/{season}", f"Added {counted(len(ticked), 'night')}.")


@action(f"{SEASON}/nights/remove", nights_page)
async def remove_night(request: PageRequest, season: PathId) -> Html:
    await nights.remove(request.ctx, request.caller, season, request.form_data.raw("night"))
    return request.redirect(f"/seasons/{season}/nights", "That night is out of the season.")


@get(f"{SEASON}/import")
async def import_page(request: PageRequest, season: PathId) -> Html:
    return await _render_import(request, season, preview=None, form=None)


@action(f"{SEASON}/import", import_page, request_max_body_size=LARGEST, costly=True)
async def send_nights(request: PageRequest, season: PathId) -> Html:
    found = await hosting.get_as_director(request.ctx, request.caller, season)
    form, usable = await ImportForm.read(request), USABLE_FIGURES[found.rank_by]
    figures = request.form_data.choice("figures", "Its figures", usable) if usable[1:] else None

    async def run(choices: Choices, preview: bool) -> NightsImport:
        given = request.ctx, request.caller, season, form.data, choices, figures
        return await import_nights(*given, preview=preview)

    report = await form.send(run)
    if not report.imported:
        return await _render_import(request, season, preview=report, form=form)
    done = Counter(night.change for night in report.nights if night.change != "unchanged")
    said = ", ".join(f"{counted(number, 'night')} {change}" for change, number in done.items())
    return request.redirect(f"/seasons/{season}", f"{said or 'Nothing was new'}.")


async def _render_import(
    request: PageRequest, season: str, *, preview: NightsImport | None, form: ImportForm | None
) -> Html:
    found = await hosting.get_as_director(request.ctx, request.caller, season)
    usable = USABLE_FIGURES[found.rank_by]
    return render_season(request, found, "import", preview=preview, form=form, usable=usable)
