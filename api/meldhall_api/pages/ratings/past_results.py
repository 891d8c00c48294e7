"""Bringing in a club's past results: first as a preview, and then for good."""

from typing import Annotated, Any, get_args

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.import_form import LARGEST, ImportForm
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_engine.presets import PRESETS
from meldhall_engine.text.notation import counted
from meldhall_service.ratings import importing, pools
from meldhall_service.ratings.import_plan import ImportTerms, ResultsImport
from meldhall_service.ratings.reconciling import ImportAction
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.store.paging import EVERYTHING

_USUAL = ImportTerms("people", "add", PRESETS["standard"].target)


@get("/ratings/import")
async def past_results_page(
    request: PageRequest, pool: Annotated[str | None, QueryParameter()] = None
) -> Html:
    return await _render_import(
        request, _USUAL._replace(pool=pool or _USUAL.pool), preview=None, form=None
    )


@action("/ratings/import", past_results_page, request_max_body_size=LARGEST, costly=True)
async def send_past_results(request: PageRequest) -> Html:
    importing.check_may_import(request.caller)
    form_data, form = request.form_data, await ImportForm.read(request)
    terms = ImportTerms(
        form_data.text("pool", "Ratings"),
        form_data.choice("games", "The file's games", get_args(ImportAction)),
        form_data.number("target", "Played to", 1, 100_000),
    )

    async def run(choices: Choices, preview: bool) -> ResultsImport:
        return await importing.import_results(
            request.ctx, request.caller, form.data, choices, terms, preview=preview
        )

    report = await form.send(run)
    if not report.imported:
        return await _render_import(request, terms, preview=report, form=form)
    done = {"added": report.added, "corrected": report.corrected, "taken out": report.voided}
    said = ", ".join(f"{counted(number, 'game')} {what}" for what, number in done.items() if number)
    return request.redirect(f"/ratings?pool={terms.pool}", f"{said or 'Nothing was new'}.")


async def _render_import(request: PageRequest, terms: ImportTerms, **values: Any) -> Html:
    importing.check_may_import(request.caller)
    every = (await pools.list_all(request.ctx, EVERYTHING)).items
    open_to = [p.id for p in every if p.id == "people" or not (p.built_in or p.three_handed)]
    return request.render(
        "ratings/import", pools=[(id_, id_) for id_ in open_to], terms=terms, **values
    )
