"""Creating, starting and stopping the private PostgreSQL cluster."""

import asyncio
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import asyncpg

from meldhall_engine.refusals import Conflict
from meldhall_service.local import private_files
from meldhall_service.local.data_folder import read_or_create_secret
from meldhall_service.local.os_user import OsUser, os_user_for
from meldhall_service.local.programs import find_or_fetch_postgres
from meldhall_service.local.repairs import repair_copied_folder
from meldhall_service.local.supervised import make_socket_folder, supervised
from meldhall_service.local.supervisor import ProgramSpec
from meldhall_service.store import disk
from meldhall_service.store.database import DATABASE_DOWN

_USER = "meldhall"
_START_SECONDS = 120
_NEW_CLUSTER_BYTES = 48 << 20
PLATFORM = sys.platform
# On these, PostgreSQL's default leaves a commit in the drive's cache, where a power cut loses it.
_WAL_SYNC_METHOD = {"darwin": "fsync_writethrough", "win32": "fsync"}


class DamagedDatabase(Conflict):
    """A database that must not be served."""

    def __init__(self, folder: Path, reason: str) -> None:
        super().__init__("damaged_folder", f"The database in {folder} is damaged: {reason}.")


@contextmanager
def private_database(folder: Path, name: str = "postgres") -> Iterator[str]:
    """Run the cluster in a data folder that the caller occupies, and give its URL."""
    folder = folder.resolve()
    cluster, password = folder / name, folder / "postgres.password"
    user, is_new = os_user_for(cluster), not cluster.exists()
    programs = find_or_fetch_postgres(user, None if is_new else _major_version(cluster))
    if PLATFORM == "win32":
        read_or_create_secret(password, secrets.token_hex)
    if is_new:
        _create(programs, user, cluster, password)
    repair_copied_folder(cluster, user)

    sockets = make_socket_folder()
    user.take(sockets)
    url, settings = _address(sockets, password)
    log = folder / "postgres.log"

    def wait_until_up(supervisor: subprocess.Popen[bytes]) -> None:
        if asyncio.run(_wait_until_up(folder, url, supervisor)):
            return
        disk.check_free_space(folder)
        said = "\n".join(log.read_text(errors="replace").splitlines()[-8:])
        if is_new or supervisor.poll() is None:
            raise Conflict("no_postgres", f"PostgreSQL did not start. The end of {log}:\n{said}")
        raise DamagedDatabase(folder, f"PostgreSQL cannot start on it. The end of {log}:\n{said}")

    with _reachable_path(cluster, user) as (path, options):
        pg_ctl = [str(programs / "pg_ctl"), "-D", path, "--timeout", str(_START_SECONDS)]
        spec = ProgramSpec(
            command=[str(programs / "postgres"), "-D", path, *settings],
            stop=[*pg_ctl, "stop", "-m", "fast"],
            pid_file=str(cluster / "postmaster.pid"),
            options=options,
            lock=str(folder / "postgres.lock"),
            scrap=str(sockets),
        )
        if PLATFORM == "win32":
            # In an elevated terminal postgres refuses to run, and pg_ctl drops the rights for it.
            spec.command = [*pg_ctl, "start", "-o", " ".join(settings)]
            spec.status = [*pg_ctl, "status"]
        with supervised(spec, log, wait_until_up):
            yield url


def _major_version(cluster: Path) -> int:
    try:
        return int((cluster / "PG_VERSION").read_bytes())
    except (FileNotFoundError, ValueError):
        raise DamagedDatabase(cluster.parent, "PG_VERSION is missing or unreadable") from None


def _create(programs: Path, user: OsUser, cluster: Path, password: Path) -> None:
    # Built aside and then renamed, so that an interrupted first start leaves no half a cluster.
    draft = cluster.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    disk.check_free_space(cluster.parent, _NEW_CLUSTER_BYTES)
    # initdb sets the mode. On Windows, 0o700 would shut out the PostgreSQL of an elevated terminal.
    draft.mkdir()
    user.take(draft)
    # Only the owner can enter the socket's folder, which is what keeps others out.
    auth = (
        ["--auth=scram-sha-256", f"--pwfile={password}"]
        if PLATFORM == "win32"
        else ["--auth=trust"]
    )
    terms = ["-E", "UTF8", "--locale=C", "--data-checksums"]
    with _reachable_path(draft, user) as (path, options):
        done = subprocess.run(
            [programs / "initdb", "-D", path, "-U", _USER, *terms, *auth],
            capture_output=True,
            errors="replace",
            check=False,
            **options,
        )
    if done.returncode:
        raise Conflict("no_postgres", f"PostgreSQL could not create {cluster}:\n{done.stderr}")
    private_files.rename_durably(draft, cluster)


@contextmanager
def _reachable_path(cluster: Path, user: OsUser) -> Iterator[tuple[str, dict[str, Any]]]:
    """A path by which the account can reach the cluster, and the `Popen` options to go with it.

    Root's folders are often closed to others. An open descriptor leads in without passing them.
    """
    with ExitStack() as stack:
        if user.is_borrowed and sys.platform == "linux":
            descriptor = os.open(cluster, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            options = user.popen_options() | {"pass_fds": [descriptor]}
            yield f"/proc/self/fd/{descriptor}", options
        else:
            yield str(cluster), user.popen_options()


def _address(sockets: Path, password: Path) -> tuple[str, list[str]]:
    """The URL, and the settings that make PostgreSQL listen only there, and flush each commit."""
    method = _WAL_SYNC_METHOD.get(PLATFORM)
    flushing = ["-c", f"wal_sync_method={method}"] if method else []
    if PLATFORM != "win32":
        url = f"postgresql://{_USER}@/postgres?host={quote(str(sockets))}&port=5432"
        return url, ["-h", "", "-k", str(sockets), "-p", "5432", *flushing]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"postgresql://{_USER}:{password.read_text().strip()}@127.0.0.1:{port}/postgres"
    return url, ["-h", "127.0.0.1", "-p", str(port), *flushing]


async def _wait_until_up(folder: Path, url: str, supervisor: subprocess.Popen[bytes]) -> bool:
    give_up = time.monotonic() + _START_SECONDS
    while supervisor.poll() is None and time.monotonic() < give_up:
        try:
            await (await asyncpg.connect(url, timeout=5)).close()
        except DATABASE_DOWN:
            await asyncio.sleep(0.05)
        except asyncpg.PostgresError as error:
            raise DamagedDatabase(folder, f"PostgreSQL reports: {error.args[0]}") from None
        else:
            return True
    return False
