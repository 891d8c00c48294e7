"""Changing a tournament's terms: all of them before the start, and a few after it."""

from typing import Any

from litestar import get

from meldhall_api.pages.desk.creating import terms_form_values
from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, render_desk
from meldhall_api.pages.desk.terms_form import as_form, is_preset, read_changes
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_service.seasons import hosting as seasons
from meldhall_service.tournaments import terms
from meldhall_service.tournaments.names import name_of_tournament


@get(f"{DESK}/terms")
async def terms_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    if words.state.stages:
        choices = await seasons.list_for_new_night(request.ctx, request.caller)
        return await render_desk(request, words, "terms_in_play", seasons=choices)
    setup = words.state.setup
    filled = as_form(setup, await name_of_tournament(request.ctx, words.state))
    values = await terms_form_values(request, None if is_preset(setup.rules) else setup.rules)
    return await render_desk(request, words, "new", filled=filled, **values)


@action(f"{DESK}/terms", terms_page)
async def change_terms(request: PageRequest, tournament: PathId) -> Html:
    form, state = request.form_data, (await load_desk(request, tournament)).state
    changes = read_changes(state.setup, form) if form.flag("format") else _read_in_play(form)
    name = form.text("name", "Name")
    await terms.change(request.ctx, request.caller, None, tournament, name=name, **changes)
    return request.redirect(desk_url(tournament), "The terms are saved.")


def _read_in_play(form: FormData) -> dict[str, Any]:
    changes: dict[str, Any] = {"date": form.maybe_date("date", "Date")}
    if form.all("season"):
        changes["season"] = form.maybe_text("season", "Season", 64)
    rounds = form.maybe_number("rounds", "Rounds", 1, 200)
    if rounds and str(rounds) != form.raw("rounds_shown"):
        changes["stage"] = {"rounds": rounds}
    return changes
