"""The host's signing key, receipts, and the export of a game."""

import asyncio
import os

import msgspec

from meldhall_engine.game.log import logged_event_for
from meldhall_engine.signing import (
    EXPORT_FORMAT,
    ExportHeader,
    PublicKey,
    SignedHead,
    public_key_of,
    sign,
)
from meldhall_service.callers import Caller
from meldhall_service.games.play import seats_held
from meldhall_service.hall import Hall
from meldhall_service.store import log
from meldhall_service.store.database import Pool


async def ensure_signing_key(pool: Pool) -> None:
    """The key lives in the database, so that all workers share it and a backup has it."""
    private = os.urandom(32)
    await pool.execute(
        "INSERT INTO signing_keys VALUES ($1, $2, true) ON CONFLICT DO NOTHING",
        public_key_of(private).id,
        private,
    )


async def public_keys(hall: Hall) -> list[PublicKey]:
    rows = await hall.pool.fetch("SELECT private FROM signing_keys ORDER BY current")
    return [public_key_of(row["private"]) for row in rows]


async def receipt(hall: Hall, caller: Caller | None, game_id: str) -> SignedHead:
    head = await hall.games.load(game_id)
    seats_held(head.state, caller)
    return sign(await _signing_key(hall), "receipt", game_id, head.tip.version, head.tip.hash)


async def export(hall: Hall, game_id: str) -> bytes:
    """The whole chain as a spectator sees it, so that every receipt so far falls within it."""
    head, private = await hall.games.load(game_id), await _signing_key(hall)
    records = await log.read(hall.pool, game_id, through=head.tip.version)

    def write() -> bytes:
        lines = [
            ExportHeader(EXPORT_FORMAT, game_id, public_key_of(private)),
            *(logged_event_for(head.state, (), record) for record in records),
            sign(private, "export", game_id, head.tip.version, head.tip.hash),
        ]
        return msgspec.json.Encoder().encode_lines(lines)

    # A game may have 200 hands.
    return await asyncio.to_thread(write)


async def _signing_key(hall: Hall) -> bytes:
    private: bytes = await hall.pool.fetchval("SELECT private FROM signing_keys WHERE current")
    return private
