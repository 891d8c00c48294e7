"""Whoever is signed in, and their other devices."""

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.cookies import session_cookie
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_service.accounts import sign_in, tokens
from meldhall_service.accounts.sign_in import Pass
from meldhall_service.runtime.callers import Unauthenticated
from meldhall_service.store.paging import Window
from meldhall_service.tournaments import reports


def _signed_in_pass(request: PageRequest) -> Pass:
    if request.holder is None:
        raise Unauthenticated("not_signed_in", "Nobody is signed in on this device.")
    return request.holder


@get("/account")
async def account_page(request: PageRequest) -> Html:
    return await _render_account(request, None)


@action("/account", account_page)
async def link_another_device(request: PageRequest) -> Html:
    secret = await sign_in.link_for_another_device(request.ctx, _signed_in_pass(request))
    return await _render_account(request, f"{request.public_url}/in/{secret}")


@action("/account/sign-out-everywhere", account_page)
async def sign_out_everywhere(request: PageRequest) -> Html:
    await _revoke_passes(request, keeping=[])
    return request.redirect("/", "You are signed out everywhere.", session_cookie(request, []))


@action("/account/sign-out-others", account_page)
async def sign_out_other_devices(request: PageRequest) -> Html:
    await _revoke_passes(request, keeping=request.passes)
    return request.redirect(
        "/account", "Your other devices are signed out. This one stays signed in."
    )


@action("/account/revoke-tokens", account_page)
async def revoke_tokens(request: PageRequest) -> Html:
    await tokens.revoke_all(request.ctx, request.caller.id)
    return request.redirect("/account", "Your API tokens no longer work.")


async def _revoke_passes(request: PageRequest, keeping: list[Pass]) -> None:
    for each in {_signed_in_pass(request), *request.passes}:
        await sign_in.sign_out_everywhere(request.ctx, each, keeping)


async def _render_account(request: PageRequest, link: str | None) -> Html:
    cards = [
        (each, await reports.tournament_view(request.ctx, each.tournament))
        for each in request.passes
        if each.tournament
    ]
    holder = _signed_in_pass(request)
    has_tokens = holder.is_full and bool(
        (await tokens.list_live(request.ctx, holder.caller.id, Window(None, 1))).items
    )
    return request.render("account", holder=holder, cards=cards, link=link, has_tokens=has_tokens)
