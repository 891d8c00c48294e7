"""Bearer tokens: shown once, stored hashed, and revocable."""

import hmac
import secrets
import time
from datetime import datetime
from hashlib import sha256

from msgspec import Struct

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import NotFound
from meldhall_service.runtime.callers import ADMIN, Caller, Unauthenticated
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store.batched_lookups import BatchedLookups
from meldhall_service.store.database import Connection
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.paging import Page, Window

_REMEMBERED_SECONDS = 10

_TOKEN_HOLDERS = """
    SELECT players.id, director, tokens.id AS token, owner
    FROM tokens JOIN players ON players.id = player
    WHERE hash = asked.hash AND revoked_at IS NULL
"""


class TokenInfo(Struct):
    id: str
    created_at: datetime


@per_worker
def _token_holders(ctx: AppContext) -> BatchedLookups:
    return BatchedLookups(ctx.db, _TOKEN_HOLDERS, hash="bytea")


@per_worker
def _admin_hash(ctx: AppContext) -> bytes:
    return hash_secret(ctx.admin_token)


class _RecentHolders:
    """Tokens' holders, by hash. All are forgotten every few seconds, so that none grows old."""

    def __init__(self) -> None:
        self._holders: dict[bytes, Caller] = {}
        self._until = 0.0

    def now(self) -> dict[bytes, Caller]:
        if (now := time.monotonic()) > self._until:
            self._holders, self._until = {}, now + _REMEMBERED_SECONDS
        return self._holders


@per_worker
def _recent_holders(ctx: AppContext) -> _RecentHolders:
    return _RecentHolders()


def new_token() -> str:
    return f"mh_{secrets.token_urlsafe(32)}"


def hash_secret(secret: str) -> bytes:
    """Hash a token or a pass for storing. Each is random and long, so a slow hash adds nothing."""
    return sha256(secret.encode(errors="replace")).digest()


async def authenticate(ctx: AppContext, token: str) -> Caller:
    """Return whoever holds a bearer token, or refuse it."""
    hashed = hash_secret(token)
    if hmac.compare_digest(hashed, _admin_hash(ctx)):
        return ADMIN
    rows, recent = await _token_holders(ctx).find(hashed), _recent_holders(ctx).now()
    if not rows:
        recent.pop(hashed, None)
        raise Unauthenticated("bad_token", "This token is not known, or it has been revoked.")
    row = rows[0]
    recent[hashed] = Caller(row["id"], row["director"], row["token"], row["owner"])
    return recent[hashed]


def cached_holder(ctx: AppContext, token: str) -> Caller | None:
    """Return who held a token a few seconds ago. Whether it is still good has yet to be checked."""
    return _recent_holders(ctx).now().get(hash_secret(token))


async def store(connection: Connection, id_: str, player: str, token: str, at: int) -> None:
    await connection.execute(
        "INSERT INTO tokens (id, player, hash, created_at) VALUES ($1, $2, $3, $4)",
        id_,
        player,
        hash_secret(token),
        at,
    )


async def list_live(ctx: AppContext, player: str, window: Window) -> Page[TokenInfo]:
    rows = await ctx.db.fetch(
        """
        SELECT number, id, created_at FROM tokens
        WHERE player = $1 AND revoked_at IS NULL AND number > $2 ORDER BY number LIMIT $3
        """,
        player,
        window.offset,
        window.limit + 1,
    )
    return window.of_rows(
        rows, lambda row: row["number"], lambda row: TokenInfo(row["id"], as_datetime(row[2]))
    )


async def revoke(ctx: AppContext, player: str, token_id: str) -> None:
    found = could_be_id(token_id) and await ctx.db.fetchval(
        """
        UPDATE tokens SET revoked_at = coalesce(revoked_at, $3)
        WHERE id = $1 AND player = $2 RETURNING true
        """,
        token_id,
        player,
        ctx.now(),
    )
    if not found:
        raise NotFound("unknown_token", "This player has no such token.")


async def revoke_all(ctx: AppContext, player: str) -> None:
    sql = "UPDATE tokens SET revoked_at = $2 WHERE player = $1 AND revoked_at IS NULL"
    await ctx.db.execute(sql, player, ctx.now())
