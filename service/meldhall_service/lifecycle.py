"""Starting a worker, with its background work running, and stopping it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from meldhall_service.features import FEATURES, kind_of
from meldhall_service.runtime.context import AppContext
from meldhall_service.runtime.settings import DEFAULTS, Settings
from meldhall_service.store import outbox, sweeper
from meldhall_service.store.clock import Clock
from meldhall_service.store.connector import Connector
from meldhall_service.upkeep import lost_commits

_DRAIN_SECONDS = 3


@asynccontextmanager
async def open_context(
    database_url: str,
    admin_token: str,
    clock: Clock | None = None,
    settings: Settings = DEFAULTS,
) -> AsyncIterator[AppContext]:
    """Connect to the database, and run every feature's background work until the block ends."""
    connector = Connector(database_url)
    db = await connector.pool()
    ctx = AppContext(db, admin_token, clock, settings)
    await ctx.heartbeat.reading()  # The first beat sets the clock.
    for feature in FEATURES:
        if feature.on_start:
            await feature.on_start(ctx)
    handlers = {job: partial(run, ctx) for each in FEATURES for job, run in each.jobs.items()}
    loops = asyncio.gather(
        outbox.run(db, ctx.wakeups, ctx.now, handlers),
        sweeper.run(
            db, ctx.wakeups, ctx.now, ctx.heartbeat, lambda id_: kind_of(id_).on_due(ctx, id_)
        ),
        *(loop(ctx) for feature in FEATURES for loop in feature.loops),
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
                await loops
                for feature in FEATURES:
                    if feature.on_stop:
                        await feature.on_stop(ctx)
                await ctx.appender.finish()
                await db.close()
        except TimeoutError:
            # What is unfinished is leased, so it falls due again.
            db.terminate()
        await asyncio.gather(*(pool.close() for pool in ctx.process_pools))
        for watcher in watchers:
            watcher.cancel()
        await asyncio.wait(watchers)


async def check_ready(ctx: AppContext) -> None:
    """Raise unless the database answers promptly."""
    async with asyncio.timeout(2):
        await ctx.db.fetchval("SELECT 1")
