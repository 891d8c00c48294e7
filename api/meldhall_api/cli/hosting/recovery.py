"""Offering the newest backup when a data folder is found to be damaged."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from meldhall_engine.refusals import Conflict
from meldhall_service.local import backup_folder
from meldhall_service.local.cluster import DamagedDatabase
from meldhall_service.local.data_folder import os_errors_as_refusals
from meldhall_service.local.restoring import restore_folder
from meldhall_service.local.startup_check import checked_database
from meldhall_service.upkeep.restore import open_backup


@contextmanager
def open_or_recover_database(folder: Path) -> Iterator[str]:
    """Run the database of a folder that the caller occupies, and give its URL."""
    with ExitStack() as stack:
        with os_errors_as_refusals(folder):
            try:
                url = stack.enter_context(checked_database(folder))
            except DamagedDatabase as damaged:
                _offer_backup(folder, damaged)
                url = stack.enter_context(checked_database(folder))
        yield url


def _offer_backup(folder: Path, damaged: DamagedDatabase) -> None:
    """Offer to restore the newest good backup, and refuse to go on unless that is done."""
    said = f"{damaged}\nIf it was copied from a running server, stop that and copy it again."
    backup = backup_folder.newest_good(
        backup_folder.list_in(*backup_folder.reachable_folders(folder))
    )
    if backup is None:
        advice = f'If you have one elsewhere: meldhall restore FILE --data "{folder}"'
        raise Conflict(damaged.code, f"{said}\nIt has no good backup. {advice}")
    said += f"\nThe newest good backup is from {backup.at:%Y-%m-%d %H:%M}."
    question = f"{said}\nGo back to it? Anything later is lost, but the damaged files are kept."
    if not (sys.stdin and sys.stdin.isatty() and click.confirm(question, err=True)):
        command = f'meldhall restore "{backup.path}" --data "{folder}"'
        raise Conflict(damaged.code, f"{said} To go back to it:\n  {command}")
    with backup.path.open("rb") as file:
        restore_folder(folder, open_backup(file))
