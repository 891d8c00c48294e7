"""Bearer tokens: shown once, stored hashed, and revocable."""

import hmac
import secrets
from datetime import datetime
from hashlib import sha256

from msgspec import Struct

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import NotFound
from meldhall_service.callers import ADMIN, Caller, Unauthenticated
from meldhall_service.hall import Hall
from meldhall_service.ids import could_be_id
from meldhall_service.paging import Page, Window
from meldhall_service.store.database import Connection


class TokenInfo(Struct):
    id: str
    created_at: datetime


def new_token() -> str:
    return f"mh_{secrets.token_urlsafe(32)}"


def _hash(token: str) -> bytes:
    # Tokens are 256 random bits, so a slow hash would add nothing.
    return sha256(token.encode()).digest()


async def authenticate(hall: Hall, token: str) -> Caller:
    hashed = _hash(token)
    if hmac.compare_digest(hashed, _hash(hall.admin_token)):
        return ADMIN
    row = await hall.token_holders.find(hashed)
    if row is None:
        raise Unauthenticated("bad_token", "This token is not known, or it has been revoked.")
    return Caller(row["id"], row["director"], row["token"], row["owner"])


async def store(connection: Connection, id_: str, player: str, token: str, at: int) -> None:
    await connection.execute(
        "INSERT INTO tokens (id, player, hash, created_at) VALUES ($1, $2, $3, $4)",
        id_,
        player,
        _hash(token),
        at,
    )


async def list_live(hall: Hall, player: str, window: Window) -> Page[TokenInfo]:
    rows = await hall.pool.fetch(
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


async def revoke(hall: Hall, player: str, token_id: str) -> None:
    found = could_be_id(token_id) and await hall.pool.fetchval(
        """
        UPDATE tokens SET revoked_at = coalesce(revoked_at, $3)
        WHERE id = $1 AND player = $2 RETURNING true
        """,
        token_id,
        player,
        hall.now(),
    )
    if not found:
        raise NotFound("unknown_token", "This player has no such token.")


async def revoke_all(hall: Hall, player: str) -> None:
    sql = "UPDATE tokens SET revoked_at = $2 WHERE player = $1 AND revoked_at IS NULL"
    await hall.pool.execute(sql, player, hall.now())
