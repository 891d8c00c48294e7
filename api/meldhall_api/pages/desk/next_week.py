"""From one week to the next: running a tournament again, ticking who is here, and archiving."""

from datetime import timedelta

from litestar import get

from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, render_desk
from meldhall_api.pages.desk.running import more_actions_page
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_service.projections.tournament_dates import club_day_at, date_of
from meldhall_service.tournaments import directing, regulars, repeating, terms


@get(f"{DESK}/again")
async def again_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    directing.check_may_host(request.caller)
    last = date_of(words.state)
    is_for_next_week = last >= club_day_at(request.ctx.now())
    return await render_desk(
        request,
        words,
        "again",
        next_name=repeating.next_name,
        next_date=last + timedelta(weeks=1) if is_for_next_week else None,
    )


@action(f"{DESK}/again", again_page)
async def run_again(request: PageRequest, tournament: PathId) -> Html:
    form, key = request.form_data, await request.idempotency_key()
    name, date = form.text("name", "Name"), form.maybe_date("date", "Date")
    id_ = await repeating.run_again(
        request.ctx, request.caller, key, tournament, name=name, date=date
    )
    return request.redirect(f"{desk_url(id_)}/here")


@get(f"{DESK}/here", costly=True)
async def here_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    listed = await regulars.list_for(request.ctx, request.caller, tournament)
    # Last time's players are ticked only until somebody has been entered or removed.
    is_fresh = not (words.state.entrants or words.state.removed)
    ticked = {each.players for each in listed if each.entrant or (is_fresh and each.last_time)}
    lately = [each for each in listed if each.nights or each.last_time or each.entrant]
    shown = {each.players for each in lately}
    return await render_desk(
        request,
        words,
        "here",
        lately=lately,
        others=[each for each in listed if each.players not in shown],
        ticked=ticked,
    )


@action(f"{DESK}/here", here_page, costly=True)
async def set_who_is_here(request: PageRequest, tournament: PathId) -> Html:
    form, desk = request.form_data, desk_url(tournament)
    await regulars.set_who_is_here(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        tournament,
        here=[tuple(each.split()) for each in form.all("here")],
        shown_as_entered=set(form.raw("entered").split()),
    )
    return request.redirect(f"{desk}/players?adding=yes" if form.flag("adding") else desk)


@action(f"{DESK}/archive", more_actions_page)
async def set_archived(request: PageRequest, tournament: PathId) -> Html:
    archived = request.form_data.flag("archived")
    await terms.change(request.ctx, request.caller, None, tournament, archived=archived)
    said = "It is archived, and off the lists." if archived else "It is back on the lists."
    return request.redirect(f"{desk_url(tournament)}/more", said)
