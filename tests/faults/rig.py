"""Two `meldhall serve` processes, on one PostgreSQL and one Redis."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from meldhall_service.local.programs import find_redis
from tests.faults.postgres import Postgres
from tests.faults.programs import Program, until
from tests.support.servers import ADMIN_TOKEN, MELDHALL


class Redis:
    def __init__(self, folder):
        self._folder, self._socket, self._server = folder, folder / "redis", None
        self.url = f"unix://{self._socket}"

    async def start(self):
        self._socket.unlink(missing_ok=True)
        command = [find_redis(), "--port", "0", "--unixsocket", self._socket, "--save", ""]
        command += ["--unixsocketperm", "600"]
        self._server = Program(command, self._folder / "redis.log", cwd=self._folder)
        await until("Redis to start", self._socket.exists)

    async def stop(self):
        if self._server:
            await self._server.end()


class Worker:
    """`url` is None while it is down."""

    def __init__(self, path, environment, without):
        self.url, self.log, self._greeting = None, path.with_suffix(".log"), path
        self._environment, self._server = environment, None
        unguarded = [sys.executable, "-m", "tests.faults.guards", ",".join(without)]
        self._command = [*(unguarded if without else MELDHALL), "serve", "--port", "0"]

    async def start(self):
        def is_up():
            # It gives up if the database is down as it starts, and a supervisor would try again.
            if self._server is None or self._server.has_ended():
                with self._greeting.open("w") as stdout:
                    options = {"env": self._environment, "cwd": Path(__file__).parents[2]}
                    self._server = Program(self._command, self.log, stdout=stdout, **options)
            if found := re.search(r"http://[0-9.]+:[0-9]+(?=\D)", self._greeting.read_text()):
                self.url = found[0]
            return found

        await until("a worker to start", is_up)

    async def stop(self):
        if self.url and self._server.has_ended():
            with self.log.open("a") as log:
                print("The run found an ERROR: this worker had ended by itself.", file=log)
        self.url = None
        if self._server:
            await self._server.end()


class Rig:
    def __init__(self, folder, standby, without):
        self.postgres, self.redis = Postgres(folder, standby=standby), Redis(folder)
        environment = {k: v for k, v in os.environ.items() if not k.startswith("MELDHALL_")} | {
            "MELDHALL_DATABASE_URL": self.postgres.url,
            "MELDHALL_REDIS_URL": self.redis.url,
            "MELDHALL_ADMIN_TOKEN": ADMIN_TOKEN,
            "MELDHALL_DATA": str(folder),
        }
        self.workers = [Worker(folder / name, environment, without) for name in ("one", "two")]

    def complaints(self):
        """What the logs say went wrong, even where no client saw it."""
        logs = [(worker.log, " ERROR") for worker in self.workers]
        logs += [(node.log, "deadlock detected") for node in self.postgres.nodes]
        return [
            f"{log.name}: {line}"
            for log, sign in logs
            for line in log.read_text(errors="replace").splitlines()
            if sign in line
        ]


@asynccontextmanager
async def running(folder, *, standby, without):
    # Root runs PostgreSQL as somebody else, who has to get through to its own folder.
    folder.chmod(0o711)
    rig = Rig(folder, standby, without)
    try:
        await rig.postgres.start()
        await rig.redis.start()
        await asyncio.gather(*(worker.start() for worker in rig.workers))
        yield rig
    finally:
        for part in (*rig.workers, rig.redis, rig.postgres):
            await part.stop()
