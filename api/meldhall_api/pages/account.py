"""Whoever is signed in, and their other devices."""

from litestar import get

from meldhall_api.pages.actions import action
from meldhall_api.pages.cookies import holding
from meldhall_api.pages.visit import Html, Visit
from meldhall_service import sign_in, tokens
from meldhall_service.callers import Unauthenticated
from meldhall_service.paging import Window
from meldhall_service.sign_in import Pass
from meldhall_service.tournaments import reports


def _holder(request: Visit) -> Pass:
    if request.holder is None:
        raise Unauthenticated("not_signed_in", "Nobody is signed in on this device.")
    return request.holder


@get("/account")
async def account_page(request: Visit) -> Html:
    return await _show(request, None)


@action("/account", account_page)
async def link_another_device(request: Visit) -> Html:
    secret = await sign_in.link_like(request.hall, _holder(request))
    return await _show(request, f"{request.public_url}/in/{secret}")


@action("/account/sign-out-everywhere", account_page)
async def sign_out_everywhere(request: Visit) -> Html:
    await _give_up(request, keeping=[])
    return request.go("/", "You are signed out everywhere.", holding(request, []))


@action("/account/sign-out-others", account_page)
async def sign_out_other_devices(request: Visit) -> Html:
    await _give_up(request, keeping=request.passes)
    return request.go("/account", "Your other devices are signed out. This one stays signed in.")


@action("/account/revoke-tokens", account_page)
async def revoke_tokens(request: Visit) -> Html:
    await tokens.revoke_all(request.hall, request.caller.id)
    return request.go("/account", "Your API tokens no longer work.")


async def _give_up(request: Visit, keeping: list[Pass]) -> None:
    for each in {_holder(request), *request.passes}:
        await sign_in.give_up_passes(request.hall, each, keeping)


async def _show(request: Visit, link: str | None) -> Html:
    cards = [
        (each, await reports.overview(request.hall, each.tournament))
        for each in request.passes
        if each.tournament
    ]
    holder = _holder(request)
    has_tokens = holder.is_full and bool(
        (await tokens.list_live(request.hall, holder.caller.id, Window(None, 1))).items
    )
    return request.show("account", holder=holder, cards=cards, link=link, has_tokens=has_tokens)
