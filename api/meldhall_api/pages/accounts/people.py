"""The administrator's list of people."""

from urllib.parse import urlencode

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.new_names import check_not_likely_double
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, paging_window
from meldhall_service.accounts import people, players, sign_in
from meldhall_service.store.ids import could_be_id

_SHOWN = 50


@get("/people")
async def people_page(request: PageRequest, after: After = None) -> Html:
    return await _render_people(request, after)


@action("/people", people_page)
async def add_or_link(request: PageRequest) -> Html:
    """Add a person or choose one, and show a sign-in link for them.

    A link is shown only this once, at an address that can be reloaded or gone back to.
    """
    ctx, caller, form = request.ctx, request.caller, request.form_data
    people.check_admin(caller)
    if not (id_ := form.raw("link_for")):
        name, director = form.text("name", "Name"), form.flag("director")
        await check_not_likely_double(request, name)
        id_ = await people.add(
            ctx, caller, await request.idempotency_key(), name, director=director
        )
    link = f"{request.public_url}/in/{await sign_in.link_for(ctx, caller, id_)}"
    return await _render_people(request, None, link=link, person=await players.get(ctx, id_))


@action("/people/director", people_page)
async def set_director(request: PageRequest) -> Html:
    id_, director = request.form_data.raw("player"), request.form_data.flag("director")
    person = await people.set_director(request.ctx, request.caller, id_, director=director)
    said = f"{person.name} is {'now' if director else 'no longer'} a director."
    return request.redirect(
        f"/people?{urlencode({'find': request.form_data.raw('find')[:200]})}", said
    )


@action("/people/me", people_page)
async def set_own_player(request: PageRequest) -> Html:
    ctx, id_ = request.ctx, request.form_data.raw("player") or None
    await people.set_administrators_player(ctx, request.caller, id_)
    if id_ is None:
        return request.redirect("/people", "You are none of the players.")
    said = f"You play as {(await players.get(ctx, id_)).name}. Others will rule on your games."
    dispute = request.form_data.raw("dispute")
    return request.redirect(f"/disputes/{dispute}" if could_be_id(dispute) else "/people", said)


async def _render_people(request: PageRequest, after: str | None, **values: object) -> Html:
    find = request.query_params.get("find", "")[:200]
    found = await people.search(request.ctx, request.caller, find, paging_window(after, _SHOWN))
    me = await people.get_administrators_player(request.ctx, request.caller)
    return request.render("people", people=found, find=find, me=me, **values)
