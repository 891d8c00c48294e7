"""Backing up a data folder's own database while it is served, and as the server stops."""

import asyncio
import logging
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Conflict, Refusal
from meldhall_service.local import backup_folder, private_files
from meldhall_service.local.backup_folder import Backup
from meldhall_service.store import disk, error_reports
from meldhall_service.store.clock import wall_clock
from meldhall_service.store.database import Connection
from meldhall_service.upkeep import contents
from meldhall_service.upkeep.backup import back_up
from meldhall_service.upkeep.backup_file import Reader
from meldhall_service.upkeep.connection import unpooled_connection

_LOOK_SECONDS = 2
_RETRY_SECONDS = 20
_WHILE_IN_USE_MILLISECONDS = 15 * 60_000
# A large database rests this many times as long as its backup took.
_REST = 30
# It grows when a tournament finishes, and when a finished one is corrected.
_FINISHED = "SELECT sum(version) FROM tournaments JOIN streams USING (id) WHERE status = 'finished'"

_log = logging.getLogger(__name__)


@contextmanager
def backing_up(data: Path, url: str) -> Iterator[None]:
    """Take backups until the block ends, in a thread, so that they hold up no request."""
    stop = threading.Event()
    thread = threading.Thread(target=_run, args=(AutomaticBackups(data, url), stop), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _run(backups: "AutomaticBackups", stop: threading.Event) -> None:
    logged: list[str] = []
    while True:
        is_last, began = stop.is_set(), time.monotonic()
        try:
            troubles = asyncio.run(backups.attend(stopping=is_last))
        except (Refusal, OSError) as error:
            troubles = [str(error)]
        except Exception as error:
            # Whatever it was, backups must not end for the rest of the season.
            troubles = [error_reports.trace(error)]
        for trouble in troubles if is_last or troubles != logged else ():
            _log.warning("A backup could not be saved. %s", trouble)
        if is_last:
            return
        logged = troubles
        rest = _REST * (time.monotonic() - began) if backups.has_just_saved else 0
        stop.wait(max(rest, _RETRY_SECONDS if troubles else _LOOK_SECONDS))


class AutomaticBackups:
    """Decides when a data folder needs a backup, and saves it to each backup folder."""

    def __init__(self, data: Path, url: str, now: Callable[[], int] = wall_clock) -> None:
        self._data, self._url, self._now = data, url, now
        self.has_just_saved = False
        self._server: str | None = None
        self._latest: Backup | None = None
        self._fingerprint: str | None = None
        # When changes were last looked for, and how the finished tournaments stood then.
        self._looked: tuple[int, int | None] | None = None

    async def attend(self, *, stopping: bool = False) -> list[str]:
        """Save a backup if one is due, and copy it to each folder. Return what went wrong."""
        self.has_just_saved = False
        async with unpooled_connection(self._url) as connection:
            if not await self._has_data(connection):
                return []
            now, finished = self._now(), await connection.fetchval(_FINISHED)
            is_due = self._is_outdated(now)
            if is_due or stopping or self._is_time_to_look(now, finished):
                # Taken first, so that a change during the backup is saved again and not missed.
                fingerprint = await contents.fingerprint(connection)
                if is_due or fingerprint != self._fingerprint:
                    await self._save(connection, fingerprint)
                self._looked = now, finished
        return self._copy_to_every_folder()

    async def save_before_restore(self) -> None:
        async with unpooled_connection(self._url) as connection:
            if await self._has_data(connection):
                await self._save(connection, "", before_restore=True)

    async def _has_data(self, connection: Connection) -> bool:
        """Whether there is anything to save. An empty database must push no good backup out."""
        if self._server is None:
            held = await contents.of_database(connection)
            if held.is_empty:
                return False
            self._server = held.server
            self._latest = backup_folder.newest_good(self._own(self._data / backup_folder.MAIN))
            if self._latest:
                with self._latest.open() as reader:
                    self._fingerprint = reader.header.fingerprint
        return True

    def _own(self, *folders: Path) -> list[Backup]:
        return [each for each in backup_folder.list_in(*folders) if each.server == self._server]

    def _last_number(self) -> int:
        backups = self._own(*backup_folder.reachable_folders(self._data))
        return backups[0].number if backups else 0

    def _is_outdated(self, now: int) -> bool:
        """Whether there is no good backup from today, or a folder holds a later, unknown one."""
        latest = self._latest
        if latest is None or latest.number != self._last_number():
            return True
        return latest.at.date() != as_datetime(now).astimezone().date()

    def _is_time_to_look(self, now: int, finished: int | None) -> bool:
        if self._looked is None:
            return True
        at, finished_then = self._looked
        return finished != finished_then or abs(now - at) >= _WHILE_IN_USE_MILLISECONDS

    async def _save(
        self, connection: Connection, fingerprint: str, *, before_restore: bool = False
    ) -> None:
        """Write to the first folder that will take it."""
        assert self._server is not None
        now, troubles = self._now(), []
        name = backup_folder.name_for(
            as_datetime(now).astimezone(),
            self._server,
            self._last_number() + 1,
            before_restore=before_restore,
        )
        for folder in backup_folder.reachable_folders(self._data):
            try:
                with self._writing(folder / name) as file:
                    await back_up(connection, file, now, fingerprint=fingerprint)
            except Refusal as refusal:
                troubles.append(refusal.detail)
            else:
                self._latest, self._fingerprint = (
                    backup_folder.backup_from_file_name(folder / name),
                    fingerprint,
                )
                self.has_just_saved = True
                return
        raise Conflict("no_backup", " ".join(troubles))

    def _copy_to_every_folder(self) -> list[str]:
        assert self._latest is not None
        source, troubles = self._latest.path, []
        for folder in backup_folder.reachable_folders(self._data):
            try:
                if not (folder / source.name).exists():
                    with source.open("rb") as original, self._writing(folder / source.name) as copy:
                        shutil.copyfileobj(original, copy)
            except Refusal as refusal:
                troubles.append(refusal.detail)
        return troubles

    @contextmanager
    def _writing(self, path: Path) -> Iterator[IO[bytes]]:
        """Open a backup for writing. Older ones are deleted only once it has been read back."""
        try:
            if path.parent == self._data / backup_folder.MAIN:
                path.parent.mkdir(mode=0o700, exist_ok=True)
            disk.check_free_space(path.parent, self._latest.size if self._latest else 0)
            with private_files.replacing(path) as file:
                yield file
                file.seek(0)
                Reader(file)
            if written := backup_folder.backup_from_file_name(path):
                backup_folder.delete_surplus(written)
        except OSError as error:
            raise Conflict("bad_folder", f"Cannot write to {path.parent}: {error}") from None
