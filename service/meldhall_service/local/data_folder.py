"""The folder where a server keeps its database and the administrator's token."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from meldhall_engine.refusals import Conflict

ADMIN_TOKEN_FILE = "admin.token"


def default_folder() -> Path:
    return platformdirs.user_data_path("meldhall", appauthor=False)


@contextmanager
def occupy(folder: Path) -> Iterator[None]:
    """Create the folder if need be, and keep any other server out of it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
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


def kept_secret(path: Path, make: Callable[[], str]) -> str:
    """The secret in a file that only its owner can read, written on first use."""
    if path.exists() and (secret := path.read_text(encoding="utf-8-sig").strip()):
        return secret
    secret = make()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(f"{secret}\n")
    return secret
