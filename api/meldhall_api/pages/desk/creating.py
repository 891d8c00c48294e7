"""Creating a tournament."""

from typing import Any

from litestar import get

from meldhall_api.pages.desk import house_rules, terms
from meldhall_api.pages.desk.frame import desk_url
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_engine.refusals import Forbidden
from meldhall_engine.rules import Rules
from meldhall_service.ratings import pools
from meldhall_service.seasons import hosting as seasons
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import directing, saved_rules


@get("/tournaments/new")
async def new_tournament_page(request: PageRequest) -> Html:
    if not request.caller.director:
        raise Forbidden("not_director", "Only a director hosts one. Ask the administrator.")
    return request.render("desk/new", **await terms_form_values(request))


async def terms_form_values(request: PageRequest, in_use: Rules | None = None) -> dict[str, Any]:
    """Gather the choices of the form. Rules that are `in_use` are offered beside the saved ones."""
    saved = await saved_rules.list_all(request.ctx, request.caller)
    if in_use and all(each.rules != in_use for each in saved):
        saved = [
            *saved,
            saved_rules.SavedRules(name="As they are now", rules=in_use, id="", saved_by=""),
        ]
    added = [p.id for p in (await pools.list_all(request.ctx, EVERYTHING)).items if not p.built_in]
    return dict(
        formats=[(name, each.label, each.summary) for name, each in terms.OFFERED.items()],
        shown_for=terms.SHOWN_FOR,
        choices=terms.CHOICES,
        **house_rules.form_values(saved),
        seasons=await seasons.list_for_new_night(request.ctx, request.caller),
        pools=[(id_, id_) for id_ in added],
    )


@action("/tournaments/new", new_tournament_page)
async def create_tournament(request: PageRequest) -> Html:
    name, chosen = request.form_data.text("name", "Name"), terms.read_terms(request.form_data)
    key = await request.idempotency_key()
    id_ = await directing.create(request.ctx, request.caller, key, name, **chosen)
    return request.redirect(desk_url(id_))
