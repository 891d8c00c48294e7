"""Opening a hall with its background work running, and closing it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from meldhall_service.disputes import apply_rulings
from meldhall_service.games import house_bots, proofs, remarks, timers, twins
from meldhall_service.ladders import hosting, matchmaker
from meldhall_service.projections import jobs
from meldhall_service.ratings import recording, rerate
from meldhall_service.runtime.context import AppContext
from meldhall_service.runtime.settings import DEFAULTS, Settings
from meldhall_service.store import outbox, sweeper
from meldhall_service.store.clock import Clock
from meldhall_service.store.connector import Connector
from meldhall_service.tournaments import game_sync
from meldhall_service.upkeep import download, lost_commits

_DRAIN_SECONDS = 3


@asynccontextmanager
async def open_context(
    database_url: str,
    admin_token: str,
    clock: Clock | None = None,
    settings: Settings = DEFAULTS,
) -> AsyncIterator[AppContext]:
    connector = Connector(database_url)
    db = await connector.pool()
    ctx = AppContext(db, admin_token, clock, settings)
    handlers: outbox.Handlers = {
        jobs.SyncGame: partial(game_sync.sync_game, ctx),
        jobs.SyncDispute: partial(apply_rulings.sync_dispute, ctx),
        jobs.PutRemarkOnRecord: partial(remarks.put_on_record, ctx),
        jobs.UnveilTwins: partial(twins.unveil, ctx),
        jobs.AnnounceDownload: partial(download.tell_reopened_game, ctx),
        jobs.AdvanceTournament: partial(game_sync.record_result, ctx),
        jobs.RateResult: partial(recording.rate, ctx),
    }
    attendants = {
        "g": timers.on_due,
        "t": game_sync.on_due,
        "d": apply_rulings.on_due,
        "p": rerate.on_due,
    }
    await ctx.heartbeat.reading()  # The first beat sets the clock.
    await proofs.ensure_signing_key(db)
    if settings.open_signup:
        await hosting.ensure_default(ctx)
    workers = asyncio.gather(
        outbox.run(db, ctx.wakeups, ctx.now, handlers),
        matchmaker.run(ctx),
        sweeper.run(
            db, ctx.wakeups, ctx.now, ctx.heartbeat, lambda id_: attendants[id_[0]](ctx, id_)
        ),
    )
    watchers = [
        asyncio.create_task(ctx.watchdog.run(connector)),
        asyncio.create_task(lost_commits.watch(ctx)),
    ]
    if ctx.relay:
        watchers.append(asyncio.create_task(ctx.relay.run()))
    try:
        yield ctx
    finally:
        ctx.wakeups.close()
        try:
            async with asyncio.timeout(_DRAIN_SECONDS):
                await workers
                await house_bots.stop(ctx)
                await ctx.appender.finish()
                await db.close()
        except TimeoutError:
            # What is unfinished is leased, so it falls due again.
            db.terminate()
        await ctx.thinkers.close()
        await ctx.solvers.close()
        for watcher in watchers:
            watcher.cancel()
        await asyncio.wait(watchers)


async def check_ready(ctx: AppContext) -> None:
    async with asyncio.timeout(2):
        await ctx.db.fetchval("SELECT 1")
