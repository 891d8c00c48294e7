"""Notices a database that has hung or been cut off. One that has stopped says so by itself."""

import asyncio
import logging
from weakref import WeakSet

import asyncpg

from meldhall_service.store.database import DATABASE_DOWN, OPTIONS, Direct

_ANSWER_SECONDS = 1.5
# One slow answer may be this worker's own fault.
_MISSES = 2

_log = logging.getLogger(__name__)


class Watchdog:
    """While `is_silent`, requests are refused at once, so that they do not queue up behind it."""

    def __init__(self) -> None:
        self.is_silent = False
        self.connections: WeakSet[Direct] = WeakSet()
        self._probe: Direct | None = None

    async def run(self, url: str) -> None:
        """Until it is cancelled."""
        misses = 0
        try:
            while True:
                misses = 0 if await self._answers(url) else misses + 1
                if misses == _MISSES:
                    _log.warning("The database does not answer. Requests get 503 until it does.")
                self.is_silent = misses >= _MISSES
                if self.is_silent:
                    for connection in list(self.connections):
                        connection.terminate()
                await asyncio.sleep(0.25)
        finally:
            self._hang_up()

    async def _answers(self, url: str) -> bool:
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                self._probe = self._probe or await asyncpg.connect(url, **OPTIONS)
                await self._probe.execute("SELECT 1")
        except (*DATABASE_DOWN, asyncpg.PostgresError) as error:
            self._hang_up()
            return not isinstance(error, TimeoutError)
        return True

    def _hang_up(self) -> None:
        if self._probe:
            self._probe.terminate()
        self._probe = None
