"""Whoever is signed in, and their other devices."""

from litestar import get

from meldhall_api.pages.actions import action
from meldhall_api.pages.cookies import SESSION, cookie
from meldhall_api.pages.visit import Html, Visit
from meldhall_service import sign_in
from meldhall_service.callers import Unauthenticated
from meldhall_service.sign_in import Pass


def _holder(request: Visit) -> Pass:
    if request.holder is None:
        raise Unauthenticated("not_signed_in", "Nobody is signed in on this device.")
    return request.holder


@get("/account")
async def account_page(request: Visit) -> Html:
    return request.show("account", holder=_holder(request), link=None)


@action("/account", account_page)
async def link_another_device(request: Visit) -> Html:
    holder = _holder(request)
    secret = await sign_in.link_like(request.hall, holder)
    return request.show("account", holder=holder, link=f"{request.public_url}/in/{secret}")


@action("/account/sign-out-everywhere", account_page)
async def sign_out_everywhere(request: Visit) -> Html:
    await sign_in.give_up_passes(request.hall, _holder(request))
    return request.go("/", "You are signed out everywhere.", cookie(request, SESSION, ""))
