"""Notices a database that has hung or been cut off. One that has stopped says so by itself."""

import asyncio
import logging

import asyncpg

from meldhall_engine.refusals import Refusal
from meldhall_service.store.connector import Connector
from meldhall_service.store.database import DATABASE_DOWN, Direct

_ANSWER_SECONDS = 1.5
# One slow answer may be this worker's own fault.
_MISSES = 2

_log = logging.getLogger(__name__)


class Watchdog:
    """While `is_silent`, requests are refused at once, so that they do not queue up behind it."""

    def __init__(self) -> None:
        self.is_silent = False
        # Set each time that it connects afresh, as it must after any crash or failover.
        self.reconnected = asyncio.Event()
        self._probe: Direct | None = None

    async def run(self, connector: Connector) -> None:
        """Until it is cancelled."""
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
            async with asyncio.timeout(_ANSWER_SECONDS):
                await (self._probe or await self._connect(connector)).execute("SELECT 1")
        except (*DATABASE_DOWN, asyncpg.PostgresError, Refusal) as error:
            self._hang_up()
            return not isinstance(error, TimeoutError)
        return True

    async def _connect(self, connector: Connector) -> Direct:
        self._probe = await connector.connect()
        self.reconnected.set()
        return self._probe

    def _hang_up(self) -> None:
        if self._probe:
            self._probe.terminate()
        self._probe = None
