"""The administrator's list of people."""

from urllib.parse import urlencode

from litestar import get

from meldhall_api.pages.actions import action
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import After, window
from meldhall_service import people, players, sign_in
from meldhall_service.ids import could_be_id

_SHOWN = 50


@get("/people")
async def people_page(request: Visit, after: After = None) -> Html:
    return await _show(request, after)


@action("/people", people_page)
async def add_or_link(request: Visit) -> Html:
    """A link is shown only this once, at an address that can be reloaded or gone back to."""
    hall, caller, typed = request.hall, request.caller, request.typed
    if not (id_ := typed.raw("link_for")):
        name, director = typed.text("name", "Name"), typed.flag("director")
        id_ = await people.add(hall, caller, await request.key(), name, director=director)
    link = f"{request.public_url}/in/{await sign_in.link_for(hall, caller, id_)}"
    return await _show(request, None, link=link, person=await players.get(hall, id_))


@action("/people/director", people_page)
async def set_director(request: Visit) -> Html:
    id_, director = request.typed.raw("player"), request.typed.flag("director")
    person = await people.set_director(request.hall, request.caller, id_, director=director)
    said = f"{person.name} is {'now' if director else 'no longer'} a director."
    return request.go(f"/people?{urlencode({'find': request.typed.raw('find')[:200]})}", said)


@action("/people/me", people_page)
async def set_own_player(request: Visit) -> Html:
    hall, id_ = request.hall, request.typed.raw("player") or None
    await people.set_own_player(hall, request.caller, id_)
    if id_ is None:
        return request.go("/people", "You are none of the players.")
    said = f"You play as {(await players.get(hall, id_)).name}. Others will rule on your games."
    dispute = request.typed.raw("dispute")
    return request.go(f"/disputes/{dispute}" if could_be_id(dispute) else "/people", said)


async def _show(request: Visit, after: str | None, **values: object) -> Html:
    find = request.query_params.get("find", "")[:200]
    found = await people.search(request.hall, request.caller, find, window(after, _SHOWN))
    me = await people.own_player(request.hall, request.caller)
    return request.show("people", people=found, find=find, me=me, **values)
