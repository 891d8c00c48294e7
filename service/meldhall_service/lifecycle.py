"""Opening a hall with its background work running, and closing it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from meldhall_service import jobs
from meldhall_service.disputes import aftermath
from meldhall_service.games import attendant, pondering, proofs, remarks, twins
from meldhall_service.hall import Hall
from meldhall_service.ladders import hosting, matchmaker
from meldhall_service.ratings import recording, rerate
from meldhall_service.settings import DEFAULTS, Settings
from meldhall_service.store import outbox, sweeper
from meldhall_service.store.clock import Clock
from meldhall_service.store.connector import Connector
from meldhall_service.tournaments import progress
from meldhall_service.upkeep import download, lost_commits

_DRAIN_SECONDS = 3


@asynccontextmanager
async def open_hall(
    database_url: str,
    admin_token: str,
    clock: Clock | None = None,
    settings: Settings = DEFAULTS,
) -> AsyncIterator[Hall]:
    connector = Connector(database_url)
    pool = await connector.pool()
    hall = Hall(pool, admin_token, clock, settings)
    handlers: outbox.Handlers = {
        jobs.SyncGame: partial(progress.sync_game, hall),
        jobs.SyncDispute: partial(aftermath.sync, hall),
        jobs.PutRemarkOnRecord: partial(remarks.put_on_record, hall),
        jobs.UnveilTwins: partial(twins.unveil, hall),
        jobs.AnnounceDownload: partial(download.tell_reopened_game, hall),
        jobs.AdvanceTournament: partial(progress.advance, hall),
        jobs.RateResult: partial(recording.rate, hall),
    }
    attendants = {
        "g": attendant.attend,
        "t": progress.attend,
        "d": aftermath.attend,
        "p": rerate.attend,
    }
    await hall.heartbeat.reading()  # The first beat sets the clock.
    await proofs.ensure_signing_key(pool)
    if settings.open_signup:
        await hosting.ensure_default(hall)
    workers = asyncio.gather(
        outbox.run(pool, hall.wakeups, hall.now, handlers),
        matchmaker.run(hall),
        sweeper.run(
            pool, hall.wakeups, hall.now, hall.heartbeat, lambda id_: attendants[id_[0]](hall, id_)
        ),
    )
    watchers = [
        asyncio.create_task(hall.watchdog.run(connector)),
        asyncio.create_task(lost_commits.watch(hall)),
    ]
    if hall.relay:
        watchers.append(asyncio.create_task(hall.relay.run()))
    try:
        yield hall
    finally:
        hall.wakeups.close()
        try:
            async with asyncio.timeout(_DRAIN_SECONDS):
                await workers
                await pondering.stop(hall)
                await hall.appender.finish()
                await pool.close()
        except TimeoutError:
            # What is unfinished is leased, so it falls due again.
            pool.terminate()
        await hall.thinkers.close()
        await hall.solvers.close()
        for watcher in watchers:
            watcher.cancel()
        await asyncio.wait(watchers)


async def check_ready(hall: Hall) -> None:
    async with asyncio.timeout(2):
        await hall.pool.fetchval("SELECT 1")
