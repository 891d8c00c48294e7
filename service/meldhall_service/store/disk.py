"""Telling a full disk from a database that cannot be reached."""

import errno
import logging
import shutil
import time
from pathlib import Path

import asyncpg

from meldhall_engine.refusals import Conflict
from meldhall_service.store.database import DATABASE_DOWN

# PostgreSQL's log grows by 16 MB at a time, and it stops altogether when that fails.
RESERVE = 32 << 20
_REMEMBERED_SECONDS = 10
_LOG_EVERY_SECONDS = 60

_log = logging.getLogger(__name__)


class DiskFull(OSError):
    """The disk is full. Once there is room, the same request can be sent again."""


def free_bytes(folder: Path) -> int:
    """The bytes that can be written without endangering a database on the same disk."""
    return shutil.disk_usage(folder).free - RESERVE


def check_free_space(folder: Path, needed: int = 0) -> None:
    if free_bytes(folder) < needed:
        raise Conflict("disk_full", f"The disk that holds {folder} is full. Make room on it.")


class DiskMonitor:
    """Notices a full disk: that of `folder` for the server's own database, or else by errors."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._full_until = 0.0
        self._quiet_until = 0.0

    def check(self) -> None:
        if self._is_full():
            raise self._report()

    def diagnose(self, error: Exception) -> Exception:
        """Return a `DiskFull` if that is the cause of the error, and otherwise the error."""
        if isinstance(error, asyncpg.DiskFullError):
            self._full_until = time.monotonic() + _REMEMBERED_SECONDS
        out_of_space = isinstance(error, OSError) and error.errno == errno.ENOSPC
        if out_of_space or (isinstance(error, DATABASE_DOWN) and self._is_full()):
            return self._report()
        return error

    def _is_full(self) -> bool:
        if time.monotonic() < self._full_until:
            return True
        return self._folder is not None and free_bytes(Path(self._folder)) < 0

    def _report(self) -> DiskFull:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _LOG_EVERY_SECONDS
            _log.error("The disk that holds %s is full.", self._folder or "the database")
        return DiskFull()
