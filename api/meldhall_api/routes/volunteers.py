"""Routes for a tournament's co-directors and scorers."""

from litestar import delete, put
from litestar.params import JSONBody
from msgspec import Struct

from meldhall_api.routes.shared import TOURNAMENT, Body
from meldhall_api.web.addresses import public_url
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.tournament.setup import Role
from meldhall_service.tournaments import volunteers

_VOLUNTEER = f"{TOURNAMENT}/volunteers/{{player:str}}"


class NewVolunteer(Body, kw_only=True):
    role: Role


class Volunteer(Struct):
    """`link` signs a browser in once, for this tournament alone, and lasts a week.

    It is null in an online tournament, if the caller may not make its sign-in cards.
    """

    player: str
    role: Role
    link: str | None


@put(_VOLUNTEER, problems=[403, 409])
async def invite_volunteer(
    request: ApiRequest, tournament: PathId, player: PathId, data: JSONBody[NewVolunteer]
) -> Volunteer:
    """Make somebody a co-director, or a scorer who can only enter scores, and get their link.

    The role holds at once, for their tokens too. A co-director may invite only scorers.
    """
    made = await volunteers.invite(request.ctx, request.caller, tournament, player, data.role)
    link = made.secret and f"{public_url(request.ctx.settings, request)}/in/{made.secret}"
    return Volunteer(made.player, made.role, link)


@delete(_VOLUNTEER, problems=[403, 409])
async def dismiss_volunteer(request: ApiRequest, tournament: PathId, player: PathId) -> None:
    """Take a volunteer's role away."""
    await volunteers.dismiss(request.ctx, request.caller, tournament, player)
