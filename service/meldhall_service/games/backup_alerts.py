"""Telling the tables that a backup, which holds their cards, has been downloaded."""

import asyncio

from meldhall_engine.game import NoteBackup
from meldhall_engine.game.events import BackupDownloaded
from meldhall_service.projections import jobs
from meldhall_service.projections.game_list import IS_LIVE
from meldhall_service.runtime.callers import ADMIN
from meldhall_service.runtime.context import AppContext

_TOLD_AT_ONCE = 8


async def alert_live_games(ctx: AppContext) -> int:
    """Record a download, tell every live game of it, and return how many there are."""
    await ctx.db.execute("INSERT INTO downloads VALUES ($1)", ctx.now())
    live = [row["id"] for row in await ctx.db.fetch(f"SELECT id FROM games WHERE {IS_LIVE}")]
    for start in range(0, len(live), _TOLD_AT_ONCE):
        command = NoteBackup(ADMIN.id, ctx.now())
        batch = live[start : start + _TOLD_AT_ONCE]
        await asyncio.gather(*(ctx.games.execute(game, command) for game in batch))
    return len(live)


async def alert_reopened_game(ctx: AppContext, job: jobs.AnnounceDownload) -> None:
    """Tell a reopened game of a backup that was downloaded while it was over.

    A game that was over was not told, and the backup has the secret of its next deal.
    """
    if await ctx.db.fetchval("SELECT true FROM downloads WHERE at >= $1 LIMIT 1", job.ended_at):
        game = (await ctx.games.load(job.game)).state
        if BackupDownloaded(game.hand.number) not in game.alerts:
            await ctx.games.execute(job.game, NoteBackup(ADMIN.id, ctx.now()))
