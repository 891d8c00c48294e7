"""The list of members: finding, adding and tagging them, and their likely doubles."""

from urllib.parse import urlencode

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.new_names import check_not_likely_double
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, paging_window
from meldhall_service.accounts import people, tags
from meldhall_service.members import directory, doubles
from meldhall_service.store.paging import Window

_SHOWN, _DOUBLES_SHOWN = 200, 5


@get("/members", costly=True)
async def members_page(request: PageRequest, after: After = None) -> Html:
    ctx, caller = request.ctx, request.caller
    find, tag = (request.query_params.get(name, "")[:200] for name in ("find", "tag"))
    members = await directory.search(ctx, caller, find, tag, paging_window(after, _SHOWN))
    is_whole = not (find or tag or after)
    pairs = await doubles.list_all(ctx, caller, Window(None, _DOUBLES_SHOWN)) if is_whole else None
    return request.render(
        "members/list",
        members=members,
        doubles=pairs,
        find=find,
        tag=tag,
        tags=await tags.in_use(ctx.db),
    )


@action("/members", members_page)
async def add_member(request: PageRequest) -> Html:
    name, key = request.form_data.text("name", "Name"), await request.idempotency_key()
    await check_not_likely_double(request, name)
    await people.add(request.ctx, request.caller, key, name, director=False)
    return request.redirect("/members", f"{name} is a member.")


@action("/members/tags", members_page)
async def tag_members(request: PageRequest) -> Html:
    """Give a tag to every ticked member, or take it from them."""
    form = request.form_data
    directory.check_director(request.caller)
    tag, ticked = tags.normalise_tag(form.text("tag", "Tag", tags.LONGEST)), form.all("member")
    if not ticked:
        raise BadField("tag", "Tick the members first.")
    removing = form.flag("remove")
    await directory.set_tag(request.ctx, request.caller, ticked, tag, held=not removing)
    if removing:
        return request.redirect("/members", f"Took away the tag “{tag}”.")
    return request.redirect(f"/members?{urlencode({'tag': tag})}", f"These have the tag “{tag}”.")


@action("/members/distinct", members_page)
async def tell_members_apart(request: PageRequest) -> Html:
    form = request.form_data
    await doubles.mark_as_different_people(
        request.ctx, request.caller, form.raw("player"), form.raw("other")
    )
    return request.redirect("/members", "They are two people, and will not be suggested again.")
