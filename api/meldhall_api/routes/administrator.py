"""Routes that say which player the administrator is."""

from litestar import get, put
from litestar.params import JSONBody

from meldhall_api.routes.shared import Body, PlayerId
from meldhall_api.web.api_request import ApiRequest
from meldhall_service.accounts import people


class OwnPlayer(Body, kw_only=True):
    """Null is an administrator who does not play."""

    player: PlayerId | None


@get("/v1/admin/player", problems=[403])
async def get_administrators_player(request: ApiRequest) -> OwnPlayer:
    """Which player the administrator is."""
    return OwnPlayer(player=await people.get_administrators_player(request.ctx, request.caller))


@put("/v1/admin/player", problems=[403, 404, 409])
async def set_administrators_player(request: ApiRequest, data: JSONBody[OwnPlayer]) -> OwnPlayer:
    """Say which player the administrator is. They then cannot rule on that player's games."""
    await people.set_administrators_player(request.ctx, request.caller, data.player)
    return data
