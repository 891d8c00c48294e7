"""A private PostgreSQL with its usual settings, and servers on it, each in a process of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from meldhall_api.cli.hosting.launch import migrated_database

ADMIN_TOKEN = "the-administrator-of-a-benchmark-on-loopback"


class Database(NamedTuple):
    url: str
    folder: Path

    def cpu_seconds(self) -> float:
        lock_file = (self.folder / "postgres" / "postmaster.pid").read_text()
        parent = psutil.Process(int(lock_file.split()[0]))
        seconds = 0.0
        for process in parent.children():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:2])
        # The parent's figures include its children that have ended.
        return seconds + sum(parent.cpu_times()[:4])


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@contextmanager
def new_database() -> Iterator[Database]:
    with (
        tempfile.TemporaryDirectory(prefix="meldhall-bench-") as folder,
        migrated_database(Path(folder), None) as url,
    ):
        yield Database(url, Path(folder))


@contextmanager
def server(database: Database, *command: str, redis_url: str = "") -> Iterator[Server]:
    """`meldhall serve`, unless another module is named."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    outside = {name: value for name, value in os.environ.items() if "MELDHALL_" not in name}
    process = psutil.Popen(
        [sys.executable, "-m", *(command or ("meldhall_api", "serve"))],
        stdout=subprocess.DEVNULL,
        env=outside
        | {
            "MELDHALL_DATABASE_URL": database.url,
            "MELDHALL_DATA": str(database.folder),
            "MELDHALL_ADMIN_TOKEN": ADMIN_TOKEN,
            "MELDHALL_PORT": str(port),
            "MELDHALL_REDIS_URL": redis_url,
        },
    )
    try:
        while not _is_listening(port):
            if process.poll() is not None:
                raise RuntimeError("A server did not start. Its error is above.")
            time.sleep(0.1)
        yield Server(port, process)
    finally:
        process.terminate()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def note(words: str) -> None:
    """For what is not a ratio. The load average tells a reader how far to trust the run."""
    print(f"{words} (load average {psutil.getloadavg()[0]:.1f})", file=sys.stderr)
