"""The folders that automatic backups go to, how the files are named, and which ones stay."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from meldhall_engine.refusals import Invalid, Refusal
from meldhall_service.local import private_files
from meldhall_service.upkeep.backup_file import Reader

MAIN = "backups"
KEPT_NEWEST, KEPT_DAYS_OF_USE, KEPT_DAYS = 5, 7, 90
BUDGET_BYTES = 2_000_000_000

_SECOND_SETTING = "second-folder.txt"
# Made once, when the folder is chosen. While it is missing, the stick is not plugged in.
_SECOND_NAME = "Meldhall backups"
_NAME = re.compile(
    r"meldhall-(\d{4}-\d\d-\d\d-\d{4})-([0-9a-f]{8})-(\d+)(-before-restore)?\.backup", re.ASCII
)
_TIME = "%Y-%m-%d-%H%M"


class Backup(NamedTuple):
    """An automatic backup's file.

    One server's backups are ordered by `number`, since its clock may have been wrong.
    """

    path: Path
    at: datetime
    server: str
    number: int
    before_restore: bool
    size: int

    @contextmanager
    def open(self) -> Iterator[Reader]:
        with self.path.open("rb") as file:
            yield Reader(file)


def name_for(at: datetime, server: str, number: int, *, before_restore: bool) -> str:
    return f"meldhall-{at:{_TIME}}-{server}-{number}{'-before-restore' * before_restore}.backup"


def backup_from_file_name(path: Path) -> Backup | None:
    """Read a backup's facts from its name, or return None if the server did not name it."""
    with suppress(OSError, ValueError):
        if found := _NAME.fullmatch(path.name):
            at = datetime.strptime(found[1], _TIME).astimezone()
            return Backup(path, at, found[2], int(found[3]), bool(found[4]), path.stat().st_size)
    return None


def list_in(*folders: Path) -> list[Backup]:
    """List each backup once, newest first, with the server that was backed up last at the top."""
    paths = (path for folder in reversed(folders) for path in folder.glob("meldhall-*.backup"))
    found = {each.path.name: each for each in map(backup_from_file_name, paths) if each}.values()
    last_saved = {each.server: each.at for each in sorted(found, key=lambda each: each.number)}
    return sorted(found, key=lambda b: (last_saved[b.server], b.server, b.number), reverse=True)


def newest_good(backups: list[Backup]) -> Backup | None:
    """The first of these backups that can be read whole."""
    for backup in backups:
        with suppress(OSError, Refusal), backup.open():
            return backup
    return None


def second_folder(data: Path) -> Path | None:
    try:
        chosen = (data / _SECOND_SETTING).read_text(encoding="utf-8-sig").strip()
    except FileNotFoundError:
        return None
    return Path(chosen) if chosen else None


def reachable_folders(data: Path) -> list[Path]:
    """The main folder, and the second one if it is there now."""
    second = second_folder(data)
    with suppress(OSError):
        if second and second.is_dir():
            return [data / MAIN, second]
    return [data / MAIN]


def choose_second_folder(data: Path, typed: str) -> None:
    """Set the second backup folder, from a path as a file manager copies it. Empty means none."""
    if not (typed := typed.strip().strip("\"'")):
        (data / _SECOND_SETTING).unlink(missing_ok=True)
        return
    try:
        # On Windows, `E:` alone is not the drive's root.
        place = Path(typed + "/" * typed.endswith(":")).expanduser()
        if not (place.is_absolute() and place.is_dir()):
            raise Invalid("bad_folder", f"There is no folder {typed}. Give its whole path.")
        if place.resolve().is_relative_to(data.resolve()):
            raise Invalid("bad_folder", "That is in the data folder, and would be lost with it.")
        folder = place if place.name == _SECOND_NAME else place / _SECOND_NAME
        folder.mkdir(mode=0o700, exist_ok=True)
        private_files.write_text(folder / "README.txt", _NOTE)
    except (OSError, RuntimeError) as error:
        raise Invalid("bad_folder", f"Cannot write to {typed}: {error}") from None
    private_files.write_text(data / _SECOND_SETTING, f"{folder}\n")


_NOTE = """Meldhall copies its backups here. They hold names and secrets, so keep them private.
To go back to one, open "Backups and upkeep" as the administrator, or run `meldhall restore FILE`.
"""


def delete_surplus(good: Backup) -> None:
    """Delete the surplus of the backups beside one that has just been written and read back."""
    folder = good.path.parent
    for surplus in surplus_of([each for each in list_in(folder) if each.server == good.server]):
        if surplus != good:
            surplus.path.unlink(missing_ok=True)
    for draft in folder.glob(f".meldhall-*-{good.server}-*"):
        draft.unlink(missing_ok=True)


def surplus_of(backups: list[Backup], budget: int = BUDGET_BYTES) -> Iterator[Backup]:
    """Yield those of one server's backups, given newest first, that need not be kept.

    Days of use are counted as well as dates, so that backups outlast a clock that jumps ahead.
    """
    days, weeks, used = set[object](), set[object](), 0
    for place, backup in enumerate(backups):
        day, week = backup.at.date(), backup.at.isocalendar()[:2]
        is_recent = abs(backups[0].at - backup.at) < timedelta(days=KEPT_DAYS)
        is_wanted = (
            place < KEPT_NEWEST
            or (day not in days and len(days) < KEPT_DAYS_OF_USE)
            or (is_recent and (week not in weeks or backup.before_restore))
        )
        days.add(day)
        weeks.add(week)
        used += backup.size if is_wanted else 0
        if place and (not is_wanted or used > budget):
            yield backup
