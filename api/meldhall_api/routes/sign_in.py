"""The route that makes a sign-in link."""

from litestar import post
from litestar.params import JSONBody
from msgspec import Struct

from meldhall_api.routes.shared import Body, PlayerId
from meldhall_api.web.addresses import public_url
from meldhall_api.web.api_request import ApiRequest
from meldhall_service.accounts import sign_in


class NewLink(Body, kw_only=True):
    player: PlayerId | None = None


class SignInLink(Struct):
    url: str


@post("/v1/sign-in-links", problems=[403, 404, 409])
async def create_sign_in_link(request: ApiRequest, data: JSONBody[NewLink]) -> SignInLink:
    """Get a link that signs a browser in once: as the caller, or a player whom they answer for.

    It lasts a week; the administrator's own, an hour.
    """
    secret = await sign_in.link_for(request.ctx, request.caller, data.player)
    return SignInLink(f"{public_url(request.ctx.settings, request)}/in/{secret}")
