"""Putting a backup in the place of a data folder's database.

It is loaded into a new cluster beside the old one, so a restore that fails changes nothing.
"""

import asyncio
import logging
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO

from meldhall_engine.refusals import Conflict, Malformed, Refusal
from meldhall_service.local import backup_folder, private_files
from meldhall_service.local.automatic_backups import AutomaticBackups
from meldhall_service.local.cluster import DamagedDatabase, private_database
from meldhall_service.local.startup_check import checked_database, note_clean_stop
from meldhall_service.store import disk, error_reports
from meldhall_service.store.clock import wall_clock
from meldhall_service.upkeep import contents, removals
from meldhall_service.upkeep.backup_file import Reader
from meldhall_service.upkeep.connection import Progress, no_progress, unpooled_connection
from meldhall_service.upkeep.restore import Restored, open_backup, restore

# A worker leaves a backup here for the process that runs the database, which may leave an error.
_REQUEST, _FAILURE = "restore.requested", "restore.failed"

_ADMINS_PASSES = """
    SELECT coalesce(json_agg(passes), '[]') FROM passes WHERE player IS NULL AND kind = 'session'
"""
_ADD_PASSES = """
    INSERT INTO passes OVERRIDING SYSTEM VALUE
    SELECT * FROM json_populate_recordset(NULL::passes, $1) ON CONFLICT DO NOTHING
"""

_log = logging.getLogger(__name__)


def restore_folder(
    folder: Path, backup: Reader, progress: Progress = no_progress, *, over_data: bool = False
) -> Restored:
    """Restore into a folder that the caller occupies, and whose database is new, empty or damaged.

    With `over_data` it may be in use too, and is backed up first. A damaged one is set aside.
    """
    cluster, draft = folder / "postgres", folder / "postgres.restoring"
    aside, passes = folder / "postgres.replaced", "[]"
    is_damaged = False
    if cluster.exists():
        try:
            with checked_database(folder) as url:
                passes = asyncio.run(_check_replaceable(folder, url, over_data=over_data))
        except DamagedDatabase:
            is_damaged = True
            aside = folder / f"postgres.damaged-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
    for leftover in (draft, aside):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        with private_database(folder, draft.name) as url:
            done = asyncio.run(restore(url, backup, wall_clock, progress))
            asyncio.run(_restore_sessions(url, passes))
            asyncio.run(_repeat_removals(folder, url))
        with suppress(FileNotFoundError):
            cluster.rename(aside)
        private_files.rename_durably(draft, cluster)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    if is_damaged:
        _log.warning("The damaged database is now in %s. You may delete it.", aside)
    else:
        shutil.rmtree(aside, ignore_errors=True)
    note_clean_stop(folder)
    return done


async def _check_replaceable(folder: Path, url: str, *, over_data: bool) -> str:
    """Make sure that the old database may go. Return the administrator's sign-ins, as JSON."""
    async with unpooled_connection(url) as connection:
        if over_data:
            await AutomaticBackups(folder, url).save_before_restore()
            return str(await connection.fetchval(_ADMINS_PASSES))
        if not (await contents.of_database(connection)).is_empty:
            advice = "Give --data a new folder, or start the server and restore at /admin."
            raise Conflict("not_empty", f"The database in {folder} is not empty. {advice}")
    return "[]"


async def _restore_sessions(url: str, passes: str) -> None:
    """Put the administrator's sessions into the restored database, so that they stay signed in."""
    async with unpooled_connection(url) as connection:
        await connection.execute(_ADD_PASSES, passes)


async def _repeat_removals(folder: Path, url: str) -> None:
    """Erase and revoke again whatever later backups show as removed.

    The newest backup knows what was removed, but for what an earlier restore went back over.
    """
    async with unpooled_connection(url) as connection:
        server = (await contents.of_database(connection)).server
        every = backup_folder.list_in(*backup_folder.reachable_folders(folder))
        own = [each for each in every if each.server == server]
        newest = backup_folder.newest_good(own)
        for each in own:
            if each == newest or each.before_restore:
                with suppress(FileNotFoundError, Malformed), each.open() as later:
                    await removals.reapply_erasures_and_revocations(connection, later)


def request(folder: Path, file: IO[bytes]) -> None:
    """Ask the running server to stop, go back to this backup, and start again."""
    disk.check_free_space(folder, open_backup(file).size)
    file.seek(0)
    (folder / _FAILURE).unlink(missing_ok=True)
    with private_files.replacing(folder / _REQUEST) as copy:
        shutil.copyfileobj(file, copy)


def is_requested(folder: Path) -> bool:
    return (folder / _REQUEST).exists()


def last_failure(folder: Path) -> str | None:
    """Why the last restore that was requested did not happen."""
    try:
        return (folder / _FAILURE).read_text(encoding="utf-8")
    except FileNotFoundError:
        return None


def carry_out_request(folder: Path) -> None:
    """Restore the backup that was requested. If that fails, the old database is served again."""
    try:
        with (folder / _REQUEST).open("rb") as file:
            restore_folder(folder, open_backup(file), over_data=True)
    except Exception as error:
        why = str(error) if isinstance(error, Refusal | OSError) else error_reports.summary(error)
        _log.error("The backup was not restored.", exc_info=error)
        with suppress(OSError):
            private_files.write_text(folder / _FAILURE, why)
    finally:
        (folder / _REQUEST).unlink(missing_ok=True)
