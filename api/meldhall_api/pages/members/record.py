"""One member's record: their name, tags and notes, and merging it with another."""

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import Conflict
from meldhall_service.accounts import tags
from meldhall_service.accounts.name_matching import known_players
from meldhall_service.members import directory, doubles, merging
from meldhall_service.ratings import leaderboards

_MEMBER = "/members/{player:str}"


@get(_MEMBER)
async def member_record_page(request: PageRequest, player: PathId) -> Html:
    ctx, caller = request.ctx, request.caller
    member = await directory.get(ctx, caller, player)
    known = await known_players(ctx, with_bots=False)
    return request.render(
        "members/record",
        member=member,
        alike=await doubles.with_similar_name(ctx, caller, member.name, but=member.id),
        others=[(id_, known.names[id_]) for id_ in known.search("") if id_ != member.id],
        tags=await tags.in_use(ctx.db),
        longest_notes=directory.LONGEST_NOTES,
    )


@action(_MEMBER, member_record_page)
async def change_member(request: PageRequest, player: PathId) -> Html:
    form = request.form_data
    directory.check_director(request.caller)
    typed = form.maybe_text("new_tags", "New tags", 1000) or ""
    await directory.change(
        request.ctx,
        request.caller,
        player,
        name=form.text("name", "Name"),
        new_tags=[*form.all("tag"), *filter(str.strip, typed.split(","))],
        notes=form.maybe_text("notes", "Notes", directory.LONGEST_NOTES) or "",
    )
    return request.redirect(f"/members/{player}", "Saved.")


@get(f"{_MEMBER}/merge", costly=True)
async def merge_page(request: PageRequest, player: PathId) -> Html:
    """Show what a merge would do, or why it cannot be done."""
    ctx, caller = request.ctx, request.caller
    into = request.query_params.get("into", "")
    record = await directory.get(ctx, caller, player)
    if not into:
        raise BadField("into", "Choose the member to merge this record into.")
    kept, obstacle = await directory.get(ctx, caller, into), None
    try:
        await merging.members_to_merge(ctx, caller, player, into)
    except Conflict as refusal:
        obstacle = refusal
    ratings = {
        each.id: await leaderboards.own_and_partnership_ratings(ctx, [each.id])
        for each in (record, kept)
    }
    return request.render(
        "members/merge", record=record, kept=kept, obstacle=obstacle, ratings=ratings
    )


@action(f"{_MEMBER}/merge", merge_page, costly=True)
async def merge_member(request: PageRequest, player: PathId) -> Html:
    into = request.query_params.get("into", "")
    kept = await merging.merge(request.ctx, request.caller, player, into)
    return request.redirect(
        f"/members/{kept.id}", f"Merged. Every game now counts for {kept.name}."
    )


@action(f"{_MEMBER}/unmerge", member_record_page, costly=True)
async def unmerge_member(request: PageRequest, player: PathId) -> Html:
    member = await merging.undo(request.ctx, request.caller, player)
    return request.redirect("/members", f"Undone. {member.name} has their own games again.")
