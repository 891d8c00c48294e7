"""Two `meldhall serve` processes, on one PostgreSQL and one Redis."""

import asyncio
import os
import re
import signal
import sys
from contextlib import contextmanager

from meldhall_service.local.programs import find_or_fetch_redis
from tests.faults.postgres import Postgres
from tests.faults.programs import Program, until
from tests.support.paths import ROOT
from tests.support.servers import ADMIN_TOKEN, MELDHALL, is_listening


class Redis:
    def __init__(self, folder):
        self._folder, self._socket, self._server = folder, folder / "redis", None
        # Here, since it may have to be fetched, and that needs an event loop of its own.
        self._program = find_or_fetch_redis()
        self.url = f"unix://{self._socket}"

    async def start(self):
        self._socket.unlink(missing_ok=True)
        command = [self._program, "--port", "0", "--unixsocket", self._socket, "--save", ""]
        command += ["--unixsocketperm", "600"]
        self._server = Program(command, self._folder / "redis.log", cwd=self._folder)
        await until("Redis to start", lambda: is_listening(self._socket))

    async def stop(self):
        if self._server:
            await self._server.end()


class Worker:
    """`url` is None while it is down."""

    def __init__(self, path, environment, without, retries=True):
        self.url, self.log, self._greeting = None, path.with_suffix(".log"), path
        self._environment, self._server, self._retries = environment, None, retries
        unguarded = [sys.executable, "-m", "tests.faults.guards", ",".join(without)]
        self._command = [*(unguarded if without else MELDHALL), "serve", "--port", "0"]

    @property
    def pid(self):
        return self._server.process.pid

    @contextmanager
    def frozen(self):
        """Requests go on being sent to it for a moment, until a load balancer would notice."""
        url = self.url
        self._server.process.send_signal(signal.SIGSTOP)
        noticing = asyncio.get_running_loop().call_later(0.3, setattr, self, "url", None)
        try:
            yield
        finally:
            noticing.cancel()
            self._server.process.send_signal(signal.SIGCONT)
            self.url = url

    async def start(self):
        self._server = None

        def is_up():
            if self._server and self._server.has_ended() and not self._retries:
                raise RuntimeError(f"It did not start: {self.log.read_text()[-1000:]}")
            # It gives up if the database is down as it starts, and a supervisor would try again.
            if self._server is None or self._server.has_ended():
                with self._greeting.open("w") as stdout:
                    options = {"env": self._environment, "cwd": ROOT}
                    self._server = Program(self._command, self.log, stdout=stdout, **options)
            if found := re.search(r"http://[0-9.]+:[0-9]+(?=\D)", self._greeting.read_text()):
                self.url = found[0]
            return found

        await until("a worker to start", is_up)

    async def stop(self, how=signal.SIGKILL):
        if self.url and self._server.has_ended():
            with self.log.open("a") as log:
                print("The run found an ERROR: this worker had ended by itself.", file=log)
        self.url = None
        if self._server:
            await self._server.end(how)


class Rig:
    def __init__(self, folder, without=()):
        # Root runs PostgreSQL as somebody else, who has to get through to its own folder.
        folder.chmod(0o711)
        self.postgres, self.redis = Postgres(folder), Redis(folder)
        settings = environment(folder) | {
            "MELDHALL_DATABASE_URL": self.postgres.url,
            "MELDHALL_REDIS_URL": self.redis.url,
        }
        self.workers = [Worker(folder / name, settings, without) for name in ("one", "two")]

    async def start(self):
        await self.postgres.start()
        await self.redis.start()
        await asyncio.gather(*(worker.start() for worker in self.workers))

    async def stop(self):
        for part in (*self.workers, self.redis, self.postgres):
            await part.stop()

    def database_url(self):
        return self.postgres.primary.url

    def complaints(self):
        """What the logs say went wrong, even where no client saw it."""
        logs = [(worker.log, " ERROR") for worker in self.workers]
        logs += [(node.log, "deadlock detected") for node in self.postgres.nodes]
        return [line for log, sign in logs for line in complaints_in(log, sign)]


def environment(data):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("MELDHALL_")}
    # Or each start would compile every module again.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return inherited | {"MELDHALL_ADMIN_TOKEN": ADMIN_TOKEN, "MELDHALL_DATA": str(data)}


def complaints_in(log, sign):
    lines = log.read_text(errors="replace").splitlines()
    return [f"{log.name}: {line}" for line in lines if sign in line]
