"""Signing in and out."""

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.cookies import session_cookie
from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web import admission
from meldhall_api.web.parameters import PathId
from meldhall_service.accounts import browser_passes, sign_in
from meldhall_service.runtime.callers import Unauthenticated


@get("/in/{secret:str}", public=True)
async def link_page(request: PageRequest, secret: PathId) -> Html:
    """Show whom a sign-in link is for.

    Only a post uses a link, so a preview of it in a chat does no harm.
    """
    invited = await sign_in.peek(request.ctx, secret)
    displaced = browser_passes.passes_replaced_by(request.passes, invited)
    others = [each for each in displaced if each.caller.id != invited.caller.id]
    return request.render("sign_in_link", invited=invited, displaced=others)


@action("/in/{secret:str}", link_page, public=True)
async def sign_in_by_link(request: PageRequest, secret: PathId) -> Html:
    holder = await sign_in.redeem(request.ctx, secret)
    path = "/"
    if holder.tournament:
        tournament = (await request.ctx.tournaments.load(holder.tournament)).state
        player = holder.caller.id
        only_helps = player in tournament.setup.desk and player not in tournament.entered
        path = f"/tournaments/{holder.tournament}/{'desk' if only_helps else 'me'}"
    return request.redirect(path, "", await request.sign_in(holder.caller.id, holder))


@get("/sign-in", public=True)
async def sign_in_page(request: PageRequest) -> Html:
    return request.render("sign_in")


@action("/sign-in", sign_in_page, public=True)
async def sign_in_by_token(request: PageRequest) -> Html:
    try:
        caller = await admission.authenticate(request, request.form_data.text("token", "Token"))
    except Unauthenticated as refusal:
        raise BadField("token", refusal.detail) from None
    return request.redirect("/", "", await request.sign_in(caller.id))


@action("/sign-out", sign_in_page, public=True)
async def sign_out(request: PageRequest) -> Html:
    """Sign out of everything, or of the one tournament's card that the form names."""
    only = request.form_data.raw("tournament")
    ended = [each for each in request.passes if not only or each.scope == only]
    await sign_in.sign_out(request.ctx, ended)
    kept = [each for each in request.passes if each not in ended]
    said = "That card is off this device." if kept else "You are signed out."
    return request.redirect("/", said, session_cookie(request, kept))
