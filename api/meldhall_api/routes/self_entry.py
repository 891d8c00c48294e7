"""Routes by which players enter themselves with a code, and the director answers them."""

from typing import Annotated

from litestar import delete, get, post
from litestar.params import JSONBody
from msgspec import Meta

from meldhall_api.routes.shared import TOURNAMENT, Body, Created, Name
from meldhall_api.web.admission import client_address
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PathId
from meldhall_service.tournaments import self_entry
from meldhall_service.tournaments.self_entry import Asked, SelfEntry

_SELF_ENTRY = f"{TOURNAMENT}/self-entry"
_REQUEST = f"{_SELF_ENTRY}/{{entry_request:str}}"

Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2)]


class OwnEntry(Body, kw_only=True):
    """One name, or those of two partners, as the format needs."""

    names: Names
    team: Name | None = None


class Admission(Body, kw_only=True):
    """`names` replace those that were typed. Those in `new` are somebody new, whoever is alike."""

    names: Names | None = None
    new: Annotated[tuple[Name, ...], Meta(max_length=2)] = ()


@get(_SELF_ENTRY, problems=[403])
async def get_self_entry(request: ApiRequest, tournament: PathId) -> SelfEntry:
    """The tournament's entry code, and who has asked with it to be entered."""
    return await self_entry.view(request.ctx, request.caller, tournament)


@post(_SELF_ENTRY, status_code=200, problems=[403])
async def make_entry_code(request: ApiRequest, tournament: PathId) -> SelfEntry:
    """Make a code for the page `/enter/{code}`. Any earlier one stops working."""
    await self_entry.make_code(request.ctx, request.caller, tournament)
    return await self_entry.view(request.ctx, request.caller, tournament)


@delete(_SELF_ENTRY, problems=[403])
async def close_self_entry(request: ApiRequest, tournament: PathId) -> None:
    """Stop the code, and turn away all who wait."""
    await self_entry.close(request.ctx, request.caller, tournament)


@post(
    "/v1/entry-codes/{code:str}",
    status_code=200,
    token="optional",
    public=True,
    problems=[409, 422, 429],
)
async def enter_with_code(request: ApiRequest, code: PathId, data: JSONBody[OwnEntry]) -> Asked:
    """Ask to be entered. A single player who gives their own name and token is entered at once."""
    return await self_entry.request_entry(
        request.ctx, request.viewer, client_address(request), code, names=data.names, team=data.team
    )


@post(_REQUEST, problems=[403, 409, 422])
async def admit_entry_request(
    request: ApiRequest,
    tournament: PathId,
    entry_request: PathId,
    data: JSONBody[Admission | None] = None,
) -> Created:
    """Enter those who asked. A name that nobody has becomes a new player."""
    given = data or Admission()
    entrant = await self_entry.admit(
        request.ctx, request.caller, tournament, entry_request, names=given.names, new=given.new
    )
    return Created(entrant)


@delete(_REQUEST, problems=[403])
async def turn_away_entry_request(
    request: ApiRequest, tournament: PathId, entry_request: PathId
) -> None:
    """Take a request off the list, and enter nobody."""
    await self_entry.turn_away(request.ctx, request.caller, tournament, entry_request)
