"""Opening a data folder's database only if it is whole.

The check reads everything, so it is skipped when the files are just as a clean stop left them.
"""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from meldhall_engine.refusals import Refusal
from meldhall_service.local import backup_folder, private_files
from meldhall_service.local.cluster import DamagedDatabase, private_database
from meldhall_service.local.damage import find_damage
from meldhall_service.store.migrate import known_schema_revisions
from meldhall_service.upkeep import contents
from meldhall_service.upkeep.connection import schema_revision_of, unpooled_connection
from meldhall_service.upkeep.rebuild import rebuild

_STATE_FILE = "postgres.checked"


class _State(msgspec.Struct):
    """Where the cluster was when it was found whole, and its files when it last stopped."""

    inode: int
    files: str | None = None


@contextmanager
def checked_database(folder: Path) -> Iterator[str]:
    """Run a data folder's database and give its URL, or raise `DamagedDatabase` if it is torn."""
    cluster, known = folder / "postgres", _read_state(folder)
    is_trusted = not cluster.exists() or (known is not None and known.files == _digest(cluster))
    with ExitStack() as afterwards, private_database(folder) as url:
        state = _State(cluster.stat().st_ino)
        if not is_trusted:
            is_copy = known is not None and known.inode != state.inode
            asyncio.run(_check(folder, url, is_copy=is_copy))
        _write_state(folder, state)
        afterwards.callback(note_clean_stop, folder)
        yield url


def note_clean_stop(folder: Path) -> None:
    """Record that the cluster is whole. Without the record, the next start only takes longer."""
    cluster = folder / "postgres"
    with suppress(OSError):
        if not (cluster / "postmaster.pid").exists():
            _write_state(folder, _State(cluster.stat().st_ino, _digest(cluster)))


async def _check(folder: Path, url: str, *, is_copy: bool) -> None:
    async with unpooled_connection(url) as connection:
        if damage := await find_damage(connection):
            raise DamagedDatabase(folder, damage)
        held = await contents.of_database(connection)
        is_current = (
            not held.is_empty
            and await schema_revision_of(connection) == known_schema_revisions()[0]
        )
    if _is_behind_its_backup(folder, held):
        raise DamagedDatabase(folder, "it has lost games or scores that its own backup holds")
    # A copy takes each table at a different moment. The log is whole, and settles the rest.
    if is_copy and is_current:
        await rebuild(url)


def _is_behind_its_backup(folder: Path, held: contents.ContentsSummary) -> bool:
    """Whether the log has fewer events than its own last backup, with no restore between."""
    for backup in backup_folder.list_in(folder / backup_folder.MAIN):
        if backup.server == held.server:
            with suppress(OSError, Refusal), backup.open() as reader:
                saved = contents.of_backup(reader)
                return saved.last_restore == held.last_restore and saved.events > held.events
    return False


def _digest(cluster: Path) -> str:
    files = []
    for path in sorted(cluster.rglob("*")):
        with suppress(FileNotFoundError):
            found = path.stat()
            files.append((str(path.relative_to(cluster)), found.st_size, found.st_mtime_ns))
    return sha256(repr((cluster.stat().st_ino, files)).encode()).hexdigest()


def _read_state(folder: Path) -> _State | None:
    try:
        return msgspec.json.decode((folder / _STATE_FILE).read_bytes(), type=_State)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _write_state(folder: Path, state: _State) -> None:
    # A full disk must not stop a backup from being taken to another.
    with suppress(OSError):
        private_files.write_text(folder / _STATE_FILE, msgspec.json.encode(state).decode())
