"""Correcting the figures of a night that came from the old spreadsheet."""

from litestar import get

from meldhall_api.pages.seasons.frame import SEASON, render_season
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.season.imported_night import Figures
from meldhall_engine.season.night import Team, sorted_team
from meldhall_service.accounts.name_matching import known_players
from meldhall_service.seasons import hosting, night_corrections
from meldhall_service.seasons.grid_sheet import LARGEST_FIGURE

_NIGHT = f"{SEASON}/imported/{{night:str}}"


@get(_NIGHT)
async def imported_night_page(request: PageRequest, season: PathId, night: PathId) -> Html:
    found = await night_corrections.get(request.ctx, request.caller, season, night)
    known = await known_players(request.ctx, with_bots=False)
    members = [(id_, known.names[id_]) for id_ in known.search("")]
    home = await hosting.get(request.ctx, season)
    return render_season(request, home, "night", night=found, members=members)


@action(_NIGHT, imported_night_page)
async def correct_imported_night(request: PageRequest, season: PathId, night: PathId) -> Html:
    found = await night_corrections.get(request.ctx, request.caller, season, night)
    form, added = request.form_data, dict[Team, float]()
    changes = {
        line.team: _figure(form, field, line.name, found.figures)
        for line in found.lines
        if form.all(field := "-".join(line.team))
    }
    team = sorted_team(filter(None, (form.raw("member"), form.raw("partner"))))
    figure = _figure(form, "figure", "Their figure", found.figures)
    if team and figure is not None:
        added[team] = figure
    elif team or figure is not None:
        raise BadField("figure", "To add somebody, choose the member and give their figure.")
    await night_corrections.correct(request.ctx, request.caller, season, night, changes, added)
    return request.redirect(f"/seasons/{season}", f"Saved the figures of {found.name}.")


def _figure(form: FormData, name: str, label: str, figures: Figures) -> float | None:
    """As in a spreadsheet, a blank is a missed night, and so is a 0 among points or places."""
    if figures in ("points", "places"):
        least = -LARGEST_FIGURE if figures == "points" else 0
        return form.maybe_number(name, label, least, LARGEST_FIGURE) or None
    typed = form.raw(name).strip()
    if not typed.endswith(".5"):
        return form.maybe_number(name, label, 0, LARGEST_FIGURE)
    whole = FormData([(name, typed.removesuffix(".5") or "0")])
    return whole.number(name, label, 0, LARGEST_FIGURE) + 0.5
