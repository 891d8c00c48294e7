"""A roster or tally cards, pasted or from a file: first as a preview, and then for good."""

from litestar import get

from meldhall_api.pages import questions
from meldhall_api.pages.actions import action
from meldhall_api.pages.desk.frame import DESK, desk_of, open_desk, show_desk
from meldhall_api.pages.sheet_form import LARGEST, SheetForm
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import PathId
from meldhall_engine.notation import counted
from meldhall_engine.refusals import Conflict
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.tournaments.roster_import import RosterImport, import_roster
from meldhall_service.tournaments.tally_import import (
    TallyImport,
    TallyTerms,
    import_tally,
    replaced,
)


@get(f"{DESK}/roster")
async def roster_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    return await show_desk(request, words, "roster", preview=None, form=None)


@action(f"{DESK}/roster", roster_page, request_max_body_size=LARGEST, costly=True)
async def send_roster(request: Visit, tournament: PathId) -> Html:
    words, form = await open_desk(request, tournament), await SheetForm.read(request)

    async def run(choices: Choices, preview: bool) -> RosterImport:
        return await import_roster(
            request.hall, request.caller, tournament, form.data, choices, preview=preview
        )

    sheet = await form.send(run)
    if not sheet.imported:
        return await show_desk(request, words, "roster", preview=sheet, form=form)
    noun = "player" if words.state.setup.entrant_size == 1 else "partnership"
    entered = sum(not row.already_entered for row in sheet.rows)
    return request.go(desk_of(tournament), f"Entered {counted(entered, noun)}.")


@get(f"{DESK}/tally")
async def tally_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    return await show_desk(request, words, "tally", preview=None, form=None)


@action(f"{DESK}/tally", tally_page, request_max_body_size=LARGEST, costly=True)
async def send_tally(request: Visit, tournament: PathId) -> Html:
    words, form = await open_desk(request, tournament), await SheetForm.read(request)
    typed = request.typed
    looking = TallyTerms(confirm=True, unit=words.unit)
    saving = looking._replace(
        confirm=typed.flag("confirm"),
        version=questions.version_in(typed),
        includes_rulings=questions.includes_rulings(typed),
    )

    async def send(choices: Choices, terms: TallyTerms, *, preview: bool) -> TallyImport:
        given = request.hall, request.caller, None, tournament, form.data, choices, terms
        return await import_tally(*given, preview=preview)

    async def run(choices: Choices, preview: bool) -> TallyImport:
        sheet = await send(choices, looking, preview=True)
        if preview:
            return sheet
        slips = [f"Round {each.round}: {words.score(each.scores)}" for each in sheet.unlikely]
        try:
            questions.check_sure(typed, slips)
            return await send(choices, saving, preview=False)
        except Conflict as refusal:  # A question, or a newer score, is shown above the cards.
            request.refusal = refusal
            return await send(choices, looking, preview=True)

    sheet = await form.send(run)
    if sheet.imported:
        return request.go(desk_of(tournament), f"Saved {counted(len(sheet.rows), 'card')}.")
    # No older than the preview's version, so that every score which it covers is shown.
    words = await open_desk(request, tournament)
    lost = replaced(words.state, sheet.rows) if sheet.rows else {}
    return await show_desk(request, words, "tally", preview=sheet, form=form, lost=lost)
