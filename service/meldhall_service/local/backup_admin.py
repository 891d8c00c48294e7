"""What the administrator sees of the automatic backups, and may do about them.

Only the host's own disk is trusted. So choosing where backups go, and replacing a database that is
in use, are for an administrator who is `at_host`: at the machine itself.
"""

import asyncio
from pathlib import Path
from typing import IO, NamedTuple

from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_service.local import backup_folder, restoring
from meldhall_service.local.backup_folder import Backup
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import disk
from meldhall_service.upkeep import contents


class BackupStatus(NamedTuple):
    """The automatic backups: all that could be restored, and this server's `newest`."""

    folder: Path
    backups: list[Backup]
    newest: Backup | None
    is_empty: bool
    is_disk_full: bool
    second: Path | None
    is_second_there: bool
    second_has_newest: bool


async def backup_status(ctx: AppContext, caller: Caller) -> BackupStatus:
    data, held = data_folder_for_admin(ctx, caller), await _contents(ctx)

    def look() -> BackupStatus:
        folders, second = backup_folder.reachable_folders(data), backup_folder.second_folder(data)
        backups = backup_folder.list_in(*folders)
        newest = next((each for each in backups if each.server == held.server), None)
        is_there = second in folders
        has_newest = bool(is_there and second and newest and (second / newest.path.name).exists())
        is_full = disk.free_bytes(data) < (newest.size if newest else 0)
        return BackupStatus(
            folders[0], backups, newest, held.is_empty, is_full, second, is_there, has_newest
        )

    return await asyncio.to_thread(look)


async def choose_second_folder(
    ctx: AppContext, caller: Caller, typed: str, *, at_host: bool
) -> None:
    data = data_folder_for_admin(ctx, caller)
    if not at_host:
        raise _not_at_host("Choose the second folder")
    await asyncio.to_thread(backup_folder.choose_second_folder, data, typed)


async def check_may_restore(ctx: AppContext, caller: Caller, *, at_host: bool) -> None:
    data_folder_for_admin(ctx, caller)
    if not (at_host or (await _contents(ctx)).is_empty):
        raise _not_at_host("This server is in use, so restore over it")


async def request_restore(
    ctx: AppContext, caller: Caller, backup: IO[bytes] | str, *, at_host: bool
) -> None:
    """Ask the server to restore an uploaded file, or an automatic backup by its name."""
    await check_may_restore(ctx, caller, at_host=at_host)
    await asyncio.to_thread(_request, data_folder_for_admin(ctx, caller), backup)


def data_folder_for_admin(ctx: AppContext, caller: Caller) -> Path:
    """Return the data folder to the administrator, or refuse if the server has none."""
    if not caller.is_admin:
        raise Forbidden("not_admin", "Only the administrator looks after the server.")
    if ctx.settings.data_folder is None:
        raise Conflict(
            "outside_database",
            "This server was given its database. Use `meldhall backup` and `meldhall restore`.",
        )
    return Path(ctx.settings.data_folder)


def _request(data: Path, backup: IO[bytes] | str) -> None:
    if not isinstance(backup, str):
        restoring.request(data, backup)
        return
    for each in backup_folder.list_in(*backup_folder.reachable_folders(data)):
        if each.path.name == backup:
            with each.path.open("rb") as file:
                restoring.request(data, file)
            return
    raise NotFound("unknown_backup", "That backup is no longer there. Choose another.")


async def _contents(ctx: AppContext) -> contents.ContentsSummary:
    async with ctx.db.acquire() as connection:
        return await contents.of_database(connection)


def _not_at_host(doing: str) -> Forbidden:
    return Forbidden("not_at_host", f"{doing} from a browser on the server's own computer.")
