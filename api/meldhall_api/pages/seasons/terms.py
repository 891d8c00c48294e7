"""Starting a season, and changing its name or terms."""

import re

from litestar import get
from msgspec.structs import asdict

from meldhall_api.pages.seasons.frame import RANK_BY, SEASON, render_season
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.season.terms import MOST_NIGHTS, MOST_PLACE_POINTS, MOST_PLACES, SeasonTerms
from meldhall_engine.text.whole_numbers import whole_number
from meldhall_service.seasons import hosting


@get("/seasons/new")
async def new_season_page(request: PageRequest) -> Html:
    hosting.check_may_create(request.caller)
    return request.render("seasons/new", terms=SeasonTerms(), rank_by=RANK_BY)


@action("/seasons/new", new_season_page)
async def create_season(request: PageRequest) -> Html:
    name, terms = request.form_data.text("name", "Name"), _read_terms(request.form_data)
    key = await request.idempotency_key()
    id_ = await hosting.create(request.ctx, request.caller, key, name, terms)
    return request.redirect(f"/seasons/{id_}")


@get(f"{SEASON}/terms")
async def season_terms_page(request: PageRequest, season: PathId) -> Html:
    found = await hosting.get_as_director(request.ctx, request.caller, season)
    return render_season(request, found, "terms")


@action(f"{SEASON}/terms", season_terms_page)
async def change_season(request: PageRequest, season: PathId) -> Html:
    name, terms = request.form_data.text("name", "Name"), _read_terms(request.form_data)
    await hosting.change(request.ctx, request.caller, season, name, **asdict(terms))
    return request.redirect(f"/seasons/{season}", "Saved.")


def _read_terms(form: FormData) -> SeasonTerms:
    return SeasonTerms(
        rank_by=form.choice("rank_by", "Rank by", RANK_BY),
        best=form.maybe_number("best", "Count only the best", 1, MOST_NIGHTS),
        minimum=form.maybe_number("minimum", "Nights needed for a rank", 0, MOST_NIGHTS),
        place_points=_read_place_points(form),
    )


def _read_place_points(form: FormData) -> tuple[int, ...]:
    typed = form.maybe_text("place_points", "Points for each place", 2000) or ""
    figures = [whole_number(each) for each in re.findall(r"[^\s,;]+", typed)]
    points = tuple(each for each in figures if each is not None and 0 <= each <= MOST_PLACE_POINTS)
    if len(points) < len(figures) or len(points) > MOST_PLACES:
        detail = f"list up to {MOST_PLACES} whole numbers from first place down, as 10, 7, 5, 1."
        raise BadField("place_points", f"Points for each place: {detail}")
    return points
