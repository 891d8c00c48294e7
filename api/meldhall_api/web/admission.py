"""Whether and when a request is let in: rate limits, shares, and a database that has hung."""

import hmac
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from typing import Any, Literal

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from meldhall_api.web.pacing import pacer_of
from meldhall_engine.refusals import Forbidden
from meldhall_service.accounts import tokens
from meldhall_service.runtime.callers import Account, Caller, Unauthenticated
from meldhall_service.runtime.context import AppContext

Connection = ASGIConnection[Any, Any, Any, Any]
TokenUse = Literal["required", "optional", "unused"]

# A token that a host typed in may be short enough to guess. One that the server made is not.
_UNGUESSABLE = 32


def context_of(connection: Connection) -> AppContext:
    ctx: AppContext = connection.scope["litestar_app"].state["ctx"]
    return ctx


def client_address(connection: Connection) -> str:
    """The address by which a stranger is rate-limited. For IPv6 it is the whole /64."""
    host = (connection.scope.get("client") or ("",))[0]
    try:
        address = IPv6Address(host)
    except ValueError:
        return host[:64]
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def is_members_only(connection: Connection, route: BaseRouteHandler) -> bool:
    """Whether the host has closed this route. Only one that is marked `public` cannot be."""
    return context_of(connection).settings.members_only and not route.opt.get("public")


def token_requirement(connection: Connection, route: BaseRouteHandler) -> TokenUse:
    """Whether a route needs to know who is calling. One that does not say requires a token."""
    use: TokenUse = route.opt.get("token", "required")
    return "required" if is_members_only(connection, route) else use


async def check_database(connection: Connection, route: BaseRouteHandler) -> None:
    """Refuse a request at once if the database has stopped answering."""
    if (
        context_of(connection).watchdog.is_silent
        and token_requirement(connection, route) != "unused"
    ):
        raise TimeoutError("The database does not answer.")


def account_of(connection: Connection) -> Account:
    """The account whose share a request uses.

    Anybody can be any number of guests, so a guest is counted by address, as a stranger is.
    """
    caller: Caller | None = connection.scope.get("user")
    if caller and not caller.guest:
        return caller.account
    # Disguised, since it is stored with the games that it starts.
    address = f"{context_of(connection).admin_token} {client_address(connection)}"
    return Account(f"address:{sha256(address.encode()).hexdigest()[:20]}")


async def check_rate_and_wait_turn(connection: Connection, route: BaseRouteHandler) -> None:
    """Refuse a caller who is over a rate limit, and hold back one who is over their share."""
    ctx, caller = context_of(connection), connection.scope.get("user")
    limited = token_requirement(connection, route) != "unused"
    if caller:
        await ctx.limits.by_caller.take(caller.id)
    elif limited:
        await ctx.limits.by_address.take(client_address(connection))
    account = account_of(connection)
    # A stranger's stalled upload must not hold a place that their neighbours need.
    reads = connection.scope.get("method") == "GET"
    queued = limited and not account.first and (reads or bool(caller and not caller.guest))
    await pacer_of(connection.scope).admit(ctx.shares.of(account), route, queued=queued)


async def authenticate(connection: Connection, token: str) -> Caller:
    """Return the token's owner.

    After repeated failures from an address, refuse its short tokens.
    """
    ctx = context_of(connection)
    if len(token) < _UNGUESSABLE:
        ctx.limits.failed_sign_ins.check(client_address(connection))
    try:
        return await tokens.authenticate(ctx, token)
    except Unauthenticated:
        address, attempt = client_address(connection), sha256(token.encode()).digest()
        await ctx.limits.by_address.take(address)
        await ctx.limits.failed_sign_ins.take_unless_repeated(address, attempt)
        raise


async def check_metrics_token(connection: Connection) -> None:
    """Refuse anybody without the metrics token or the administrator's.

    The metrics token needs no database, since metrics matter most when that is down.
    """
    wanted = context_of(connection).settings.metrics_token
    token = connection.headers.get("authorization", "").partition(" ")[2].strip()
    if wanted and hmac.compare_digest(token.encode(), wanted.encode()):
        return
    if not (await authenticate(connection, token)).is_admin:
        raise Forbidden("not_admin", "Metrics need MELDHALL_METRICS_TOKEN or the administrator's.")
