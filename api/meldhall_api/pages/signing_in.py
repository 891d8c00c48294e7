"""Signing in and out."""

from litestar import get

from meldhall_api import admission
from meldhall_api.pages.actions import action
from meldhall_api.pages.cookies import SESSION, cookie
from meldhall_api.pages.typed import BadField
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import PathId
from meldhall_service import sign_in
from meldhall_service.callers import Unauthenticated


@get("/in/{secret:str}")
async def link_page(request: Visit, secret: PathId) -> Html:
    """Only a post uses a link, so a preview of it in a chat does no harm."""
    return request.show("sign_in_link", invited=await sign_in.peek(request.hall, secret))


@action("/in/{secret:str}", link_page)
async def use_link(request: Visit, secret: PathId) -> Html:
    holder, session = await sign_in.redeem(request.hall, secret)
    path = f"/tournaments/{holder.scope}/me" if holder.scope else "/"
    return await _change_session(request, session, path)


@get("/sign-in")
async def sign_in_page(request: Visit) -> Html:
    return request.show("sign_in")


@action("/sign-in", sign_in_page)
async def use_token(request: Visit) -> Html:
    try:
        caller = await admission.authenticate(request, request.typed.text("token", "Token"))
    except Unauthenticated as refusal:
        raise BadField("token", refusal.detail) from None
    session = await sign_in.open_session(request.hall, caller.id, None)
    return await _change_session(request, session, "/")


@action("/sign-out", sign_in_page)
async def sign_out(request: Visit) -> Html:
    return await _change_session(request, "", "/", "You are signed out.")


async def _change_session(request: Visit, session: str, path: str, notice: str = "") -> Html:
    if earlier := request.cookies.get(SESSION):
        await sign_in.sign_out(request.hall, earlier)
    return request.go(path, notice, cookie(request, SESSION, session))
