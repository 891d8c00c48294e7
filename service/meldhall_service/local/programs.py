"""Finding PostgreSQL and Redis on this machine, or fetching them from conda-forge."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import filelock
import platformdirs

from meldhall_engine.refusals import Conflict
from meldhall_service.local.os_user import OsUser

_OLDEST_MAJOR = 14
_FETCHED_MAJOR = 17
_BIN = "Library/bin" if sys.platform == "win32" else "bin"


def find_or_fetch_postgres(user: OsUser, major: int | None) -> Path:
    """A folder with `initdb` and `postgres`. A cluster opens only with its own `major` version."""
    for folder in _candidates(user):
        found = _major_of(folder, user)
        if found == major or (major is None and found >= _OLDEST_MAJOR):
            return folder
    major = major or _FETCHED_MAJOR
    prefix = _downloads(user) / f"postgresql-{major}"
    _fetch(f"postgresql {major}.*", prefix, "no_postgres", "MELDHALL_DATABASE_URL")
    if _major_of(prefix / _BIN, user) != major:
        raise Conflict("no_postgres", f"The PostgreSQL that was fetched to {prefix} will not run.")
    return prefix / _BIN


def find_or_fetch_redis() -> Path:
    if found := shutil.which("redis-server"):
        return Path(found)
    prefix = _downloads(OsUser()) / "redis"
    if not (prefix / "complete").exists():
        _fetch("redis-server >=7", prefix, "no_redis", "MELDHALL_REDIS_URL")
    return prefix / _BIN / "redis-server"


def _downloads(user: OsUser) -> Path:
    # Root's home is closed to the user that PostgreSQL runs as.
    place = platformdirs.site_data_path if user.is_borrowed else platformdirs.user_data_path
    return place("meldhall-programs", appauthor=False)


def _candidates(user: OsUser) -> Iterator[Path]:
    if postgres := shutil.which("postgres"):
        yield Path(postgres).resolve().parent
    if pg_config := shutil.which("pg_config"):
        told = subprocess.run([pg_config, "--bindir"], capture_output=True, text=True, check=False)
        if told.returncode == 0:
            yield Path(told.stdout.strip())
    yield from sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    for mark in sorted(_downloads(user).glob("postgresql-*/complete"), reverse=True):
        yield mark.parent / _BIN


def _major_of(folder: Path, user: OsUser) -> int:
    """0 unless the programs are there, and the account can run them."""
    postgres = shutil.which("postgres", path=folder)
    if not postgres or not shutil.which("initdb", path=folder):
        return 0
    try:
        said = subprocess.check_output([postgres, "--version"], **user.popen_options())
    except (OSError, subprocess.CalledProcessError):
        return 0
    version = re.search(rb"\(PostgreSQL\) (\d+)", said)
    return int(version[1]) if version else 0


def _fetch(spec: str, prefix: Path, code: str, setting: str) -> None:
    import rattler

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [spec], virtual_packages=machine)
        await rattler.install(records, prefix, show_progress=sys.stderr.isatty())

    print(f"Fetching {spec} from conda-forge to {prefix}. This happens once.", file=sys.stderr)
    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(prefix / "fetch.lock"):
            asyncio.run(install())
            (prefix / "complete").touch()
    except Exception as error:
        raise Conflict(
            code,
            f"{spec} is not installed, and it could not be fetched: {error}\n"
            f"Install it, or set {setting} to one that is running.",
        ) from error
    finally:
        os.umask(umask)
