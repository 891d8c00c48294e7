"""The page behind an entry code, where a player asks to be entered."""

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.admission import client_address
from meldhall_api.web.parameters import PathId
from meldhall_service.tournaments import self_entry

_ENTER = "/enter/{code:str}"


@get(_ENTER, public=True)
async def entry_page(request: PageRequest, code: PathId) -> Html:
    return request.render("hall/enter", night=await self_entry.summary_for_code(request.ctx, code))


@action(_ENTER, entry_page, public=True)
async def ask_to_enter(request: PageRequest, code: PathId) -> Html:
    form, size = request.form_data, (await self_entry.summary_for_code(request.ctx, code)).players
    names = [form.text(*box) for box in [("player", "Your name"), ("partner", "Partner")][:size]]
    team, address = form.maybe_text("team", "Team name"), client_address(request)
    asked = await self_entry.request_entry(
        request.ctx, request.viewer, address, code, names=names, team=team
    )
    said = (
        "You are entered: {}." if asked.status == "entered" else "The director has your entry: {}."
    )
    return request.redirect(f"/enter/{code}?sent=yes", said.format(" & ".join(names)))
