"""The host's signing key, receipts, and the export of a game."""

import asyncio
import os

import msgspec

from meldhall_engine.chain import Record
from meldhall_engine.game import Game
from meldhall_engine.game.log import logged_event_for
from meldhall_engine.signing import (
    EXPORT_FORMAT,
    ExportHeader,
    PublicKey,
    SignedHead,
    public_key_of,
    sign,
)
from meldhall_service.games.play import seats_held
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log


async def ensure_signing_key(ctx: AppContext) -> None:
    """Make the host's key if there is none. It is in the database, for all workers and backups."""
    private = os.urandom(32)
    await ctx.db.execute(
        "INSERT INTO signing_keys VALUES ($1, $2, true) ON CONFLICT DO NOTHING",
        public_key_of(private).id,
        private,
    )


async def public_keys(ctx: AppContext) -> list[PublicKey]:
    rows = await ctx.db.fetch("SELECT private FROM signing_keys ORDER BY current")
    return [public_key_of(row["private"]) for row in rows]


async def receipt(ctx: AppContext, caller: Caller | None, game_id: str) -> SignedHead:
    """Sign the present head of a game's chain."""
    head = await ctx.games.load(game_id)
    seats_held(head.state, caller)
    return sign(await signing_key(ctx), "receipt", game_id, head.tip.version, head.tip.hash)


async def export(ctx: AppContext, game_id: str) -> bytes:
    """Export the whole chain as a spectator sees it, so that every receipt falls within it."""
    head, private = await ctx.games.load(game_id), await signing_key(ctx)
    records = await log.read(ctx.db, game_id, through=head.tip.version)
    # A game may have 200 hands.
    return await asyncio.to_thread(_write_export, private, head.state, records)


async def export_at_version(ctx: AppContext, game_id: str, version: int) -> bytes:
    """Export a game as it stood at this version.

    It goes round the cache, from which a long download would push the live games.
    """
    private, records = await signing_key(ctx), await log.read(ctx.db, game_id, through=version)
    return await asyncio.to_thread(
        lambda: _write_export(private, GAMES.advance(None, records).state, records)
    )


def _write_export(private: bytes, game: Game, records: list[Record]) -> bytes:
    lines = [
        ExportHeader(EXPORT_FORMAT, game.setup.id, public_key_of(private)),
        *(logged_event_for(game, (), record) for record in records),
        sign(private, "export", game.setup.id, records[-1].version, records[-1].hash),
    ]
    return msgspec.json.Encoder().encode_lines(lines)


async def signing_key(ctx: AppContext) -> bytes:
    private: bytes = await ctx.db.fetchval("SELECT private FROM signing_keys WHERE current")
    return private
