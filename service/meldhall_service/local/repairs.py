"""Putting right what copying a data folder does to it: owners, modes and empty folders."""

from contextlib import suppress
from pathlib import Path

from meldhall_service.local.os_user import OsUser

_OFTEN_EMPTY = (
    "pg_commit_ts",
    "pg_dynshmem",
    "pg_logical/mappings",
    "pg_logical/snapshots",
    "pg_notify",
    "pg_replslot",
    "pg_serial",
    "pg_snapshots",
    "pg_stat",
    "pg_stat_tmp",
    "pg_tblspc",
    "pg_twophase",
    "pg_wal/archive_status",
)
_SECRETS = ("admin.token", "postgres.*", "backups", "backups/meldhall-*.backup")


def repair_copied_folder(cluster: Path, user: OsUser) -> None:
    for name in _OFTEN_EMPTY:
        (cluster / name).mkdir(mode=0o700, parents=True, exist_ok=True)
    for entry in (cluster, *cluster.rglob("*")):
        # A PostgreSQL that is still stopping removes files as it goes.
        with suppress(FileNotFoundError):
            user.take(entry)
            _make_private(entry)
    for pattern in _SECRETS:
        for entry in cluster.parent.glob(pattern):
            # One that is somebody else's, or on a read-only mount, was put there on purpose.
            with suppress(OSError):
                _make_private(entry)


def _make_private(entry: Path) -> None:
    mode = 0o700 if entry.is_dir() else 0o600
    if entry.stat().st_mode & 0o777 != mode:
        entry.chmod(mode)
