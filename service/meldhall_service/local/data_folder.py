"""The folder where a server keeps its database and the administrator's token."""

import getpass
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from meldhall_engine.refusals import Conflict
from meldhall_service.local import private_files

ADMIN_TOKEN_FILE = "admin.token"


def default_folder() -> Path:
    return platformdirs.user_data_path("meldhall", appauthor=False)


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Create the folder if need be, and keep any other server out of it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        # Made in an elevated terminal, it belongs to the administrators, and PostgreSQL is none.
        grant = ["icacls", str(folder), "/grant", f"{getpass.getuser()}:(OI)(CI)F"]
        subprocess.run(grant, capture_output=True, check=False)
    lock = filelock.FileLock(folder / "server.lock")
    try:
        lock.acquire(timeout=1)
    except filelock.Timeout:
        raise Conflict(
            "folder_in_use", f"Another Meldhall is using {folder}. Stop it, or use another --data."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def os_errors_as_refusals(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Conflict("bad_folder", f"Cannot use the data folder {folder}: {error}") from None


def read_or_create_secret(path: Path, make: Callable[[], str]) -> str:
    """The secret in a file that only its owner can read, written on first use."""
    if path.exists() and (secret := path.read_text(encoding="utf-8-sig").strip()):
        return secret
    secret = make()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    private_files.write_text(path, f"{secret}\n")
    return secret
