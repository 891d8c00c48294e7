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
from meldhall_service.local.account import Account, account_for
from meldhall_service.local.data_folder import kept_secret
from meldhall_service.local.kept import kept, socket_folder
from meldhall_service.local.programs import find_postgres
from meldhall_service.store.database import DATABASE_DOWN

_USER = "meldhall"
_START_SECONDS = 120
_OVER_TCP = sys.platform == "win32"


@contextmanager
def private_database(folder: Path) -> Iterator[str]:
    """Run the cluster in a data folder that the caller occupies, and give its URL."""
    folder = folder.resolve()
    cluster = folder / "postgres"
    account = account_for(cluster)
    major = int((cluster / "PG_VERSION").read_text()) if cluster.exists() else None
    programs = find_postgres(account, major)
    password = folder / "postgres.password"
    if _OVER_TCP:
        kept_secret(password, secrets.token_hex)
    if major is None:
        _create(programs, account, cluster, password)
    elif account.is_borrowed and cluster.stat().st_uid == 0:
        # Root copied the folder here.
        for entry in (cluster, *cluster.rglob("*")):
            account.take(entry)

    sockets = socket_folder()
    account.take(sockets)
    url, settings = _address(sockets, password)
    log = folder / "postgres.log"
    with _reach(cluster, account) as (path, options):
        orders = {
            "command": [str(programs / "postgres"), "-D", path, *settings],
            "stop": [str(programs / "pg_ctl"), "stop", "-D", path, "-m", "fast"],
            "options": options,
            "lock": str(folder / "postgres.lock"),
            "scrap": str(sockets),
        }
        with kept(orders, log, lambda keeper: asyncio.run(_wait_until_up(url, keeper, log))):
            yield url


def _create(programs: Path, account: Account, cluster: Path, password: Path) -> None:
    # Built aside and then renamed, so that an interrupted first start leaves no half a cluster.
    draft = cluster.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    account.take(draft)
    # Only the owner can enter the socket's folder, which is what keeps others out.
    auth = ["--auth=scram-sha-256", f"--pwfile={password}"] if _OVER_TCP else ["--auth=trust"]
    with _reach(draft, account) as (path, options):
        done = subprocess.run(
            [programs / "initdb", "-D", path, "-U", _USER, "-E", "UTF8", "--locale=C", *auth],
            capture_output=True,
            text=True,
            check=False,
            **options,
        )
    if done.returncode:
        raise Conflict("no_postgres", f"PostgreSQL could not create {cluster}:\n{done.stderr}")
    draft.rename(cluster)


@contextmanager
def _reach(cluster: Path, account: Account) -> Iterator[tuple[str, dict[str, Any]]]:
    """A path by which the account can reach the cluster, and the `Popen` options to go with it.

    Root's folders are often closed to others. An open descriptor leads in without passing them.
    """
    with ExitStack() as stack:
        if account.is_borrowed and sys.platform == "linux":
            descriptor = os.open(cluster, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            options = account.popen_options() | {"pass_fds": [descriptor]}
            yield f"/proc/self/fd/{descriptor}", options
        else:
            yield str(cluster), account.popen_options()


def _address(sockets: Path, password: Path) -> tuple[str, list[str]]:
    """The URL, and the settings that make PostgreSQL listen there and nowhere else."""
    if not _OVER_TCP:
        url = f"postgresql://{_USER}@/postgres?host={quote(str(sockets))}&port=5432"
        return url, ["-h", "", "-k", str(sockets), "-p", "5432"]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"postgresql://{_USER}:{password.read_text().strip()}@127.0.0.1:{port}/postgres"
    return url, ["-h", "127.0.0.1", "-p", str(port)]


async def _wait_until_up(url: str, keeper: subprocess.Popen[bytes], log: Path) -> None:
    give_up = time.monotonic() + _START_SECONDS
    while keeper.poll() is None and time.monotonic() < give_up:
        try:
            await (await asyncpg.connect(url, timeout=5)).close()
        except DATABASE_DOWN:
            await asyncio.sleep(0.05)
        else:
            return
    said = "\n".join(log.read_text(errors="replace").splitlines()[-8:])
    raise Conflict("no_postgres", f"PostgreSQL did not start. The end of {log}:\n{said}")
