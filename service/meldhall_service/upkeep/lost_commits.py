"""Noticing that the database has lost its last commits, as after a failover, and recovering.

Players saw what was lost, so the games that it touched are treated as after a restore.
"""

import asyncio
import logging
from contextlib import suppress

from meldhall_engine.game import Restore, Unveil
from meldhall_engine.refusals import NotFound
from meldhall_service.features import FEATURES
from meldhall_service.games import restores
from meldhall_service.games.hosting import new_secret
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log
from meldhall_service.store.database import DATABASE_DOWN

# Bots hold cursors from the commits that were lost, so every open turn is announced beyond them.
_PASS_EVERY_CURSOR = """
    LOCK TABLE inboxes IN EXCLUSIVE MODE;
    INSERT INTO inboxes SELECT id, 1e9 FROM players
    ON CONFLICT (player) DO UPDATE SET position = inboxes.position + 1e9;
    UPDATE notices SET position = position + 1e9 WHERE slot = 'turn'
"""

_log = logging.getLogger(__name__)


async def watch(ctx: AppContext) -> None:
    """Look for lost commits each time that the database comes back, until it is cancelled."""
    while True:
        await ctx.watchdog.reconnected.wait()
        ctx.watchdog.reconnected.clear()
        try:
            await _find_and_repair(ctx)
        except Exception as error:
            if not isinstance(error, DATABASE_DOWN):
                _log.error("Looking for lost commits failed, and will be retried.", exc_info=error)
            await asyncio.sleep(0.25)
            ctx.watchdog.reconnected.set()


async def _find_and_repair(ctx: AppContext) -> None:
    kinds = list(ctx.open_streams.values())
    for streams in kinds:
        await streams.check_cache()
    lost = {id_: tip for streams in kinds for id_, tip in streams.lost.items()}
    if not lost:
        return
    _log.warning("The database has lost commits, in %s.", ", ".join(sorted(lost)))
    for feature in FEATURES:
        if feature.on_lost_commits:
            feature.on_lost_commits(ctx)
    await ctx.db.execute(_PASS_EVERY_CURSOR)
    kept = {id_: await log.last_written_at(ctx.db, id_, tip.at) for id_, tip in lost.items()}
    voided = cancelled = 0
    for game_id in lost.keys() & ctx.games.lost.keys():
        with suppress(NotFound):
            hands, twins = await _deal_afresh(ctx, game_id, kept[game_id], lost[game_id].at)
            voided, cancelled = voided + hands, cancelled + twins
    async with ctx.db.acquire() as connection:
        await restores.add(connection, ctx.now(), max(kept.values()), "", voided, cancelled)
    for streams in kinds:
        for id_ in lost:
            streams.lost.pop(id_, None)
    ctx.wakeups.wake_everybody_here()


async def _deal_afresh(
    ctx: AppContext, game_id: str, kept_at: int, lost_at: int
) -> tuple[int, int]:
    """Redeal a game, or cancel it with its twin. Return how many were redealt and cancelled."""
    game = (await ctx.games.load(game_id)).state
    earlier = await log.read_events_of_type(ctx.db, game_id, "game_restored", 0)
    # Another worker may have seen to it.
    if game.end or any(record.at > lost_at for record in earlier):
        return 0, 0
    if not game.setup.twin:
        command = Restore(kept_at, new_secret(), new_secret(), at=ctx.now())
        await ctx.games.execute(game_id, command)
        return 1, 0
    for id_ in (game_id, game.setup.twin):
        await ctx.games.execute(id_, Restore(kept_at, "", "", at=ctx.now()))
        await ctx.games.execute(id_, Unveil(at=ctx.now()))
    return 0, 2
