"""The code with which players enter themselves, and the director's answers to them."""

from litestar import get

from meldhall_api.pages.desk.entrants import typed_players
from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, render_desk
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import NotFound
from meldhall_service.tournaments import self_entry

_SELF_ENTRY = f"{DESK}/self-entry"


def _back(request: PageRequest, tournament: str, said: str = "") -> Html:
    return request.redirect(f"{desk_url(tournament)}/self-entry", said)


@get(_SELF_ENTRY)
async def self_entry_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    entry = await self_entry.view(request.ctx, request.caller, tournament)
    return await render_desk(request, words, "self_entry", entry=entry)


@get(f"{TOURNAMENT}/print/entry-code")
async def entry_code_sheet(request: PageRequest, tournament: PathId) -> Html:
    if not (code := (await self_entry.view(request.ctx, request.caller, tournament)).code):
        raise NotFound("no_code", "This tournament has no entry code. Make one at its desk.")
    return await render_in_tournament(request, tournament, "printing/entry_code", code=code)


@action(f"{_SELF_ENTRY}/code", self_entry_page)
async def set_entry_code(request: PageRequest, tournament: PathId) -> Html:
    if request.form_data.flag("close"):
        await self_entry.close(request.ctx, request.caller, tournament)
        return _back(request, tournament, "The code no longer works.")
    await self_entry.make_code(request.ctx, request.caller, tournament)
    return _back(request, tournament)


@action(_SELF_ENTRY, self_entry_page, costly=True)
async def admit_all(request: PageRequest, tournament: PathId) -> Html:
    """Enter those whom the director was shown, and nobody who has asked since."""
    shown = request.form_data.raw("shown").split()
    entered = await self_entry.admit_unquestioned(request.ctx, request.caller, tournament, shown)
    if entered == len(shown):
        return request.redirect(desk_url(tournament), f"Entered {entered}.")
    said = f"Entered {entered}. Press Enter beside each of the others, to see what is in the way."
    return _back(request, tournament, said)


@action(f"{_SELF_ENTRY}/requests/{{entry_request:str}}", self_entry_page)
async def answer_request(request: PageRequest, tournament: PathId, entry_request: PathId) -> Html:
    ctx, caller, form = request.ctx, request.caller, request.form_data
    size = (await load_desk(request, tournament)).state.setup.entrant_size
    if form.flag("turn_away"):
        await self_entry.turn_away(ctx, caller, tournament, entry_request)
    else:
        names, new = typed_players(form, size)
        await self_entry.admit(ctx, caller, tournament, entry_request, names=names, new=new)
    return _back(request, tournament)
