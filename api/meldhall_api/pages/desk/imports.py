"""A roster or tally cards, pasted or from a file: first as a preview, and then for good."""

from litestar import get

from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, load_scores_desk, render_desk
from meldhall_api.pages.shared import questions
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.import_form import LARGEST, ImportForm
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import Conflict
from meldhall_engine.text.notation import counted
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.tournaments.roster_import import RosterImport, import_roster
from meldhall_service.tournaments.tally_import import (
    TallyImport,
    TallyImportOptions,
    import_tally,
    replaced_scores,
)


@get(f"{DESK}/roster")
async def roster_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    return await render_desk(request, words, "roster", preview=None, form=None)


@action(f"{DESK}/roster", roster_page, request_max_body_size=LARGEST, costly=True)
async def send_roster(request: PageRequest, tournament: PathId) -> Html:
    words, form = await load_desk(request, tournament), await ImportForm.read(request)

    async def run(choices: Choices, preview: bool) -> RosterImport:
        return await import_roster(
            request.ctx, request.caller, tournament, form.data, choices, preview=preview
        )

    sheet = await form.send(run)
    if not sheet.imported:
        return await render_desk(request, words, "roster", preview=sheet, form=form)
    noun = "player" if words.state.setup.entrant_size == 1 else "partnership"
    entered = sum(not row.already_entered for row in sheet.rows)
    return request.redirect(desk_url(tournament), f"Entered {counted(entered, noun)}.")


@get(f"{DESK}/tally")
async def tally_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_scores_desk(request, tournament)
    return await render_desk(request, words, "tally", preview=None, form=None)


@action(f"{DESK}/tally", tally_page, request_max_body_size=LARGEST, costly=True)
async def send_tally(request: PageRequest, tournament: PathId) -> Html:
    words, form = await load_scores_desk(request, tournament), await ImportForm.read(request)
    form_data = request.form_data
    looking = TallyImportOptions(confirm=True, unit=words.unit, word=words.say)
    saving = looking._replace(
        confirm=form_data.flag("confirm"),
        version=questions.read_seen_version(form_data),
        includes_rulings=questions.includes_rulings(form_data),
    )

    async def send(choices: Choices, terms: TallyImportOptions, *, preview: bool) -> TallyImport:
        given = request.ctx, request.caller, None, tournament, form.data, choices, terms
        return await import_tally(*given, preview=preview)

    async def run(choices: Choices, preview: bool) -> TallyImport:
        sheet = await send(choices, looking, preview=True)
        if preview:
            return sheet
        slips = [f"Round {each.round}: {words.score(each.scores)}" for each in sheet.unlikely]
        try:
            questions.check_unlikely_figures(form_data, slips)
            return await send(choices, saving, preview=False)
        except Conflict as refusal:  # A question, or a newer score, is shown above the cards.
            request.refusal = refusal
            return await send(choices, looking, preview=True)

    sheet = await form.send(run)
    if sheet.imported:
        return request.redirect(desk_url(tournament), f"Saved {counted(len(sheet.rows), 'card')}.")
    # No older than the preview's version, so that every score which it covers is shown.
    words = await load_scores_desk(request, tournament)
    lost = replaced_scores(words.state, sheet.rows) if sheet.rows else {}
    return await render_desk(request, words, "tally", preview=sheet, form=form, lost=lost)
