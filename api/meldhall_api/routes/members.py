"""Routes for looking after members: names, tags, likely doubles and merges."""

from typing import Annotated

from litestar import delete, get, patch, post, put
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from meldhall_api.routes.shared import Body, Id, Limit, Name
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_service.accounts import tags
from meldhall_service.members import directory, doubles, merging
from meldhall_service.members.directory import LONGEST_NOTES, Member, PlayerDetails
from meldhall_service.members.doubles import Double
from meldhall_service.store.paging import Page

Tag = Annotated[str, Meta(min_length=1, max_length=tags.LONGEST, examples=["over 80"])]
# Merges can leave a member with more tags than may be given to one.
Tags = Annotated[list[Tag], Meta(max_length=10 * tags.MOST)]
Words = Annotated[str | None, QueryParameter(max_length=200, description="Parts of a name.")]
Tagged = Annotated[str | None, QueryParameter(max_length=200, description="Only with this tag.")]


class PlayerChange(Body, kw_only=True):
    """What is left out stays as it is. `tags` replaces the member's whole list."""

    name: Name | None = None
    tags: Tags | None = None
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)] | None = None


class Merge(Body, kw_only=True):
    into: Annotated[Id, Meta(description="The member who is kept.")]


@get("/v1/members", problems=[403], costly=True)
async def list_members(
    request: ApiRequest,
    find: Words = None,
    tag: Tagged = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[Member]:
    """People by name, with their tags, notes and merged records. For directors."""
    wanted = paging_window(after, limit)
    return await directory.search(request.ctx, request.caller, find or "", tag, wanted)


@get("/v1/members/doubles", problems=[403], costly=True)
async def list_doubles(
    request: ApiRequest, after: After = None, limit: Limit = PAGE
) -> Page[Double]:
    """Pairs of members who may be one person, such as a Bill and a William with one surname."""
    return await doubles.list_all(request.ctx, request.caller, paging_window(after, limit))


@patch("/v1/players/{player:str}", problems=[403, 409, 422])
async def change_player(
    request: ApiRequest, player: PathId, data: JSONBody[PlayerChange]
) -> PlayerDetails:
    """Rename a member, or set their tags or notes, as a director. A bot's owner may rename it."""
    ctx, caller = request.ctx, request.caller
    await directory.change(
        ctx, caller, player, name=data.name, new_tags=data.tags, notes=data.notes
    )
    return await directory.details(ctx, caller, player)


@post("/v1/players/{player:str}/merge", status_code=200, problems=[403, 409], costly=True)
async def merge_player(request: ApiRequest, player: PathId, data: JSONBody[Merge]) -> Member:
    """Merge this record into another of the same person, as a director, and get that member.

    Games, seasons and ratings become what they would have been with one record. Tokens and sign-ins
    stay with the record that had them. Repeating a merge changes nothing.
    """
    return await merging.merge(request.ctx, request.caller, player, data.into)


@delete("/v1/players/{player:str}/merge", status_code=200, problems=[403, 409], costly=True)
async def undo_merge(request: ApiRequest, player: PathId) -> Member:
    """Undo the merge of this record, which gets back its own name, tags, games and ratings."""
    return await merging.undo(request.ctx, request.caller, player)


@put("/v1/players/{player:str}/distinct-from/{other:str}", status_code=204, problems=[403, 409])
async def tell_players_apart(request: ApiRequest, player: PathId, other: PathId) -> None:
    """Say that two members are two people, so that they are no longer listed as a double."""
    await doubles.mark_as_different_people(request.ctx, request.caller, player, other)
