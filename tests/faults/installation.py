"""A private installation, as on a director's laptop: `meldhall serve` and all that it starts."""

import os
import shutil
import signal
from contextlib import suppress
from pathlib import Path

from meldhall_service.local.open_database import database_in
from tests.faults.programs import family_of
from tests.faults.rig import Worker, complaints_in, environment


class Installation:
    def __init__(self, folder, without):
        self._data = folder / "data"
        self.workers = [Worker(folder / "laptop", environment(self._data), without, retries=False)]

    async def start(self):
        await self.workers[0].start()

    async def stop(self):
        await self.workers[0].stop(signal.SIGTERM)

    async def kill(self):
        """Everything stands still before anything dies, so that no part can tidy up."""
        sockets = (self._data / "postgres/postmaster.pid").read_text().splitlines()[4]
        frozen = set()
        while moving := family_of(self.workers[0].pid) - frozen:
            _signal(moving, signal.SIGSTOP)
            frozen |= moving
        _signal(frozen - {self.workers[0].pid}, signal.SIGKILL)
        await self.workers[0].stop()
        shutil.rmtree(Path(sockets))

    def database_url(self):
        with database_in(self._data) as url:
            return url

    def complaints(self):
        return complaints_in(self.workers[0].log, " ERROR") + complaints_in(
            self._data / "postgres.log", "deadlock detected"
        )


def _signal(pids, how):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, how)
