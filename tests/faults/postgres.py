"""The run's PostgreSQL: a primary and a synchronous standby, each behind a proxy."""

import asyncio
import os
import shutil
import signal
from contextlib import contextmanager, suppress

import asyncpg

from meldhall_service.local.os_user import os_user_for
from meldhall_service.local.programs import find_or_fetch_postgres
from meldhall_service.store.database import DATABASE_DOWN
from tests.faults import proxy
from tests.faults.programs import Program, family_of, until

_SETTINGS = {
    "listen_addresses": "",
    "port": "5432",
    # The machine stays up, so what is written is kept. What is still in PostgreSQL's memory is not.
    "fsync": "off",
    # The worst default that a host could have. The service has to ask for better by itself.
    "synchronous_commit": "off",
    "wal_retrieve_retry_interval": "100ms",
    "wal_keep_size": "64MB",
    "shared_buffers": "32MB",
}
# Small segments, since each new standby copies some.
_NEW_CLUSTER = ("-NU", "meldhall", "-EUTF8", "--locale=C", "-Atrust", "--wal-segsize=1")
_STANDBY = "SELECT pid FROM pg_stat_replication WHERE sync_state = 'sync' AND flush_lsn >= $1"


def _url(*folders):
    hosts, ports = ",".join(map(str, folders)), ",".join("5432" for _ in folders)
    return f"postgresql://meldhall@/postgres?host={hosts}&port={ports}&sslmode=disable"


async def ask(url, sql, *arguments):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(sql, *arguments)
    finally:
        connection.terminate()


class Node:
    def __init__(self, folder, trap):
        self.folder, self.log, self._trap = folder, folder.with_suffix(".log"), trap
        self.back, self.front = folder.with_suffix(".socket"), folder.with_suffix(".proxy")
        self.url = _url(self.back)
        self._account = os_user_for(folder)
        self._programs = find_or_fetch_postgres(self._account, None)
        self._server = self._proxy = None
        self._audible = asyncio.Event()
        self._audible.set()

    @contextmanager
    def silenced(self):
        """The workers can connect, and are then told nothing: not even that it has stopped."""
        self._audible.clear()
        try:
            yield
        finally:
            self._audible.set()

    def _run(self, name, *arguments):
        command = [self._programs / name, "-D", self.folder, *arguments]
        return Program(command, self.log, signal.SIGQUIT, **self._account.popen_options())

    async def create(self, *, copy_of=None):
        for folder in (self.folder, self.back):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            self._account.take(folder)
        if copy_of:
            source = f"host={copy_of.back} port=5432 user=meldhall"
            making = self._run("pg_basebackup", "-NR", "-cfast", "--no-manifest", "-d", source)
        else:
            making = self._run("initdb", *_NEW_CLUSTER)
        await making.succeed()

    async def start(self, settings):
        async def is_up():
            # It will not start until the last of a killed server's processes has gone.
            if self._server is None or self._server.has_ended():
                flags = [f"--{name}={value}" for name, value in settings.items()]
                self._server = self._run("postgres", "-k", self.back, *flags)
            with suppress(*DATABASE_DOWN):
                return await self.ask("SELECT true")

        self._proxy = self._proxy or await proxy.listen(
            self.front, self.back, self._trap, self._audible
        )
        await until("PostgreSQL to start", is_up)

    async def ask(self, sql, *arguments):
        return await ask(self.url, sql, *arguments)

    async def stop(self, how=signal.SIGQUIT, frozen=None):
        """SIGQUIT is `pg_ctl stop -m immediate`. SIGKILL goes to every one of its processes."""
        if self._server is None:
            return
        if self._proxy and self._audible.is_set():
            self._proxy.close()
            self._proxy = None
        postmaster, doomed = self._server.process, [frozen] if frozen else []
        if how == signal.SIGKILL:
            postmaster.send_signal(signal.SIGSTOP)
            doomed = family_of(postmaster.pid) - {postmaster.pid}
        postmaster.send_signal(how)
        for pid in doomed:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        await until("PostgreSQL to end", self._server.has_ended)


class Postgres:
    def __init__(self, folder):
        self.trap = proxy.Trap()
        self.nodes = [Node(folder / name, self.trap) for name in ("east", "west")]
        self.url = _url(*(node.front for node in self.nodes))
        self.settings = _SETTINGS | {"synchronous_standby_names": "walreceiver"}

    @property
    def primary(self):
        return self.nodes[0]

    async def start(self):
        await self.primary.create()
        await self.primary.start(self.settings)
        await self._add_standby()

    async def stop(self):
        for node in self.nodes:
            await node.stop()

    async def restart(self):
        await self.primary.start(self.settings)
        await self.standby_in_step()

    async def fail_over(self, seconds):
        """Replication stalls first, so that the primary dies with commits that only it has."""
        sender = await self.primary.ask(_STANDBY, 0)
        os.kill(sender, signal.SIGSTOP)
        try:
            await asyncio.sleep(seconds)
        finally:
            await self.primary.stop(frozen=sender)
        self.nodes.reverse()
        await self.primary.ask("SELECT pg_promote()")
        await self._add_standby()

    async def _add_standby(self):
        await self.nodes[1].create(copy_of=self.primary)
        await self.nodes[1].start(self.settings)
        await self.standby_in_step()

    async def standby_in_step(self):
        written = await self.primary.ask("SELECT pg_current_wal_flush_lsn()")
        await until("the standby", lambda: self.primary.ask(_STANDBY, written))
