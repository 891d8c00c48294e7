"""Choosing who goes on to a season's playoff."""

from litestar import get

from meldhall_api.pages.desk.frame import desk_url
from meldhall_api.pages.desk.terms import CHOICES
from meldhall_api.pages.seasons.frame import SEASON, WhichRanking, render_season
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import validated_struct
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.tournament import Stage
from meldhall_engine.tournament.formats import FORMATS
from meldhall_service.seasons import hosting, playoffs
from meldhall_service.seasons.standings import season_table

# Knockouts first.
_OFFERED = dict(sorted(FORMATS.items(), key=lambda each: each[1].drawn != "bracket"))
_BEST_OF = CHOICES["best_of"][1]


@get(f"{SEASON}/playoff")
async def playoff_page(request: PageRequest, season: PathId, of: WhichRanking = None) -> Html:
    await hosting.get_as_director(request.ctx, request.caller, season)
    table = await season_table(request.ctx, season, of)
    ranked = sum(each.row.rank is not None for each in table.rows)
    # Enough for a knockout of four partnerships, or else for a final.
    per_entrant = 2 if table.ranking == "players" else 1
    return render_season(
        request,
        table.season,
        "playoff",
        table=table,
        playoffs=await playoffs.names_of(request.ctx, table.season),
        size=per_entrant * (4 if ranked >= 4 * per_entrant else 2),
        formats=[(name, each.label) for name, each in _OFFERED.items()],
        best_of=_BEST_OF.items(),
    )


@action(f"{SEASON}/playoff", playoff_page)
async def create_playoff(request: PageRequest, season: PathId, of: WhichRanking = None) -> Html:
    await hosting.get_as_director(request.ctx, request.caller, season)
    form = request.form_data
    stage = validated_struct(
        Stage,
        format=form.choice("format", "Format", _OFFERED),
        best_of=form.number("best_of", "A match is", 1, max(_BEST_OF)),
    )
    id_ = await playoffs.create_for_chosen(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        season,
        name=form.text("name", "Name"),
        stage=stage,
        ranking=of or "players",
        chosen={tuple(team.split()) for team in form.all("team")},
    )
    return request.redirect(desk_url(id_), "The playoff is seeded. Start it when all are here.")
