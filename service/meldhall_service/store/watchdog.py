"""Notices a database that has hung or been cut off, and a frozen worker that holds it up."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

from meldhall_engine.refusals import Refusal
from meldhall_service.store.connector import Connector
from meldhall_service.store.database import DATABASE_DOWN, DirectConnection

_ANSWER_SECONDS = 1.5
_TICKS = 15
# One slow answer may be this worker's own fault.
_MISSES = 2
_FROZEN_SECONDS = 10
# PostgreSQL ends a transaction that stands idle. It waits for ever on a client that froze in the
# middle of a statement, as between preparing it and running it. A COPY may really take long.
_END_FROZEN_SESSIONS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE application_name = 'meldhall' AND usename = current_user
        AND state = 'active' AND wait_event_type = 'Client'
        AND now() - query_start > interval '1s' * CASE WHEN query ILIKE 'COPY%' THEN 600 ELSE $1 END
        AND pid IN (
            SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity
            WHERE wait_event_type = 'Lock' AND datname = current_database()
        )
"""

_log = logging.getLogger(__name__)


@asynccontextmanager
async def _timeout_while_running() -> AsyncIterator[None]:
    """Count the wait in ticks, since a worker that is held up cannot hear a prompt answer."""

    async def expire(limit: asyncio.Timeout) -> None:
        for _ in range(_TICKS):
            await asyncio.sleep(_ANSWER_SECONDS / _TICKS)
        limit.reschedule(0)

    async with asyncio.timeout(None) as limit:
        ticking = asyncio.create_task(expire(limit))
        try:
            yield
        finally:
            ticking.cancel()


class Watchdog:
    """Probes the database. While it `is_silent`, requests are refused, and do not queue up."""

    def __init__(self) -> None:
        self.is_silent = False
        # Set each time that it connects afresh, as it must after any crash or failover.
        self.reconnected = asyncio.Event()
        self._probe: DirectConnection | None = None
        self._looked_for_frozen = 0.0

    async def run(self, connector: Connector) -> None:
        """Probe several times a second, until it is cancelled."""
        misses = 0
        try:
            while True:
                misses = 0 if await self._answers(connector) else misses + 1
                if misses == _MISSES:
                    _log.warning("The database does not answer. Requests get 503 until it does.")
                self.is_silent = misses >= _MISSES
                if self.is_silent:
                    connector.drop_pooled()
                await asyncio.sleep(0.25)
        finally:
            self._hang_up()

    async def _answers(self, connector: Connector) -> bool:
        try:
            # A distant host needs many round trips to connect, and has its own limit for that.
            if self._probe is None and self.is_silent:
                await self._connect(connector)
            async with _timeout_while_running():
                await self._ask(self._probe or await self._connect(connector))
        except (*DATABASE_DOWN, asyncpg.PostgresError, Refusal) as error:
            self._hang_up()
            return not isinstance(error, TimeoutError)
        return True

    async def _ask(self, probe: DirectConnection) -> None:
        if time.monotonic() - self._looked_for_frozen < _FROZEN_SECONDS / 5:
            await probe.execute("SELECT 1")
            return
        self._looked_for_frozen = time.monotonic()
        if await probe.fetch(_END_FROZEN_SESSIONS, _FROZEN_SECONDS):
            _log.warning("A frozen worker held up the others, so its transaction was ended.")

    async def _connect(self, connector: Connector) -> DirectConnection:
        self._probe = await connector.connect()
        self.reconnected.set()
        return self._probe

    def _hang_up(self) -> None:
        if self._probe:
            self._probe.terminate()
        self._probe = None
