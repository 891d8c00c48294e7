"""Routes for players, their tokens and their records."""

from typing import Annotated

import msgspec
from litestar import Response, delete, get, post
from litestar.params import JSONBody, QueryParameter
from litestar.response import Stream

from meldhall_api.routes.shared import JSON_LINES, Body, Limit, Name, PlayerId
from meldhall_api.web.admission import client_address
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_service.accounts import players
from meldhall_service.accounts.players import Credential, Kind, Player
from meldhall_service.accounts.tokens import TokenInfo
from meldhall_service.games import archive
from meldhall_service.local.backup_folder import KEPT_DAYS, KEPT_DAYS_OF_USE
from meldhall_service.members import directory, doubles
from meldhall_service.members.directory import PlayerDetails
from meldhall_service.members.doubles import Namesake
from meldhall_service.store.paging import Page

Cursor = Annotated[
    str | None, QueryParameter(pattern="^[0-9]{1,18}$", description="The last `cursor` received.")
]


class Signup(Body, kw_only=True):
    name: Name


class NewPlayer(Body, kw_only=True):
    """A bot's owner is whoever adds it, unless the administrator names another."""

    name: Name
    kind: Kind = "human"
    owner: PlayerId | None = None
    director: bool = False


class AddedPlayer(Credential, omit_defaults=True):
    """`similar` is there only if a member may be the same person, such as a William for a Bill.

    The token is shown only this once: the reply to a repeated request has null in its place.
    """

    similar: list[Namesake] = msgspec.field(default_factory=list)


@post("/v1/players", keyed=True, problems=[403, 404, 422])
async def create_player(request: ApiRequest, data: JSONBody[NewPlayer]) -> AddedPlayer:
    """Add a player, and get their first token.

    Directors add people, any player may add a bot, and the administrator appoints directors.
    """
    made = await players.register(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        name=data.name,
        kind=data.kind,
        owner=data.owner,
        director=data.director,
    )
    if data.kind == "bot":
        return AddedPlayer(made.id, made.token)
    similar = await doubles.with_similar_name(request.ctx, request.caller, data.name, but=made.id)
    return AddedPlayer(made.id, made.token, similar)


@post("/v1/signup", token="unused", problems=[403, 422, 429, 503])
async def sign_up(request: ApiRequest, data: JSONBody[Signup]) -> Credential:
    """Get an account and its token, where the host has opened sign-up. It can then add bots."""
    await request.ctx.limits.sign_ups.take(client_address(request))
    return await players.sign_up(request.ctx, data.name)


@get("/v1/players", token="optional")
async def list_players(
    request: ApiRequest, after: After = None, limit: Limit = PAGE
) -> Page[Player]:
    """Every player, oldest first, but for records that were merged into another."""
    return await players.list_all(request.ctx, paging_window(after, limit))


@get("/v1/players/{player:str}", token="optional")
async def get_player(request: ApiRequest, player: PathId) -> PlayerDetails:
    """One player."""
    return await directory.details(request.ctx, request.viewer, player)


@get("/v1/players/{player:str}/records", problems=[403], replies=[JSON_LINES])
async def download_records(
    request: ApiRequest, player: PathId, after: Cursor = None
) -> Response[bytes]:
    """A player's finished games as JSON Lines: for that player, its owner or the administrator.

    A line has `cursor`, `game`, `ladder`, `seats`, `scores`, `winner`, `ending`, `ended_at` and
    `hands`, a list of hand records. Games come in the order that they ended.
    """
    lines = await archive.of_player(request.ctx, request.caller, player, int(after or 0))
    return Stream(lines, media_type=JSON_LINES)  # type: ignore[return-value]


@post("/v1/players/{player:str}/erase", status_code=204, problems=[403])
async def erase_player(request: ApiRequest, player: PathId) -> Response[None]:
    """Remove a player's name, texts and tokens for good. Their games stay, and still verify.

    If the server makes its own backups, the header `Backups-Keep-Name` says for how long they keep
    the name, as `days=90, days-of-use=7`: that many days, or until the server has run on that
    many more days if that is later. A backup taken by hand keeps it for good.
    """
    await players.erase(request.ctx, request.caller, player)
    kept = {"Backups-Keep-Name": f"days={KEPT_DAYS}, days-of-use={KEPT_DAYS_OF_USE}"}
    return Response(None, headers=kept if request.ctx.settings.data_folder else {})


@get("/v1/me", problems=[404])
async def get_me(request: ApiRequest) -> Player:
    """The player that this token belongs to. The administrator is not a player."""
    return await players.me(request.ctx, request.caller)


@post("/v1/players/{player:str}/tokens", keyed=True, problems=[403])
async def create_token(request: ApiRequest, player: PathId) -> Credential:
    """Get another token for a player: as that player, a bot's owner or the administrator."""
    return await players.issue_token(
        request.ctx, request.caller, await request.idempotency_key(), player
    )


@get("/v1/players/{player:str}/tokens", problems=[403])
async def list_tokens(
    request: ApiRequest, player: PathId, after: After = None, limit: Limit = PAGE
) -> Page[TokenInfo]:
    """The ids of a player's tokens that have not been revoked."""
    return await players.list_tokens(
        request.ctx, request.caller, player, paging_window(after, limit)
    )


@delete("/v1/players/{player:str}/tokens/{token_id:str}", problems=[403])
async def revoke_token(request: ApiRequest, player: PathId, token_id: PathId) -> None:
    """Revoke a token."""
    await players.revoke_token(request.ctx, request.caller, player, token_id)
