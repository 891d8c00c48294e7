"""The file that `backup` writes or `restore` reads. A dash is standard output or input."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from meldhall_engine.refusals import Conflict, Malformed, Refusal
from meldhall_service.local import private_files
from meldhall_service.upkeep import contents
from meldhall_service.upkeep.backup_file import Reader


@contextmanager
def open_for_writing(name: str) -> Iterator[IO[bytes]]:
    """Open a backup's file.

    Only its owner can read it, and it takes the place of an older one only once it is whole.
    """
    path = Path(name)
    try:
        if name == "-" or (path.exists() and not path.is_file()):
            with click.open_file(name, "wb") as stream:
                if stream.isatty():
                    raise Malformed("terminal", "A backup is not text. Send it to a file or pipe.")
                yield stream
            return
        with private_files.replacing(path.resolve()) as file:
            yield file
    except OSError as error:
        raise Conflict("bad_file", f"Cannot write {name}: {error.strerror}.") from None


def check_may_replace(name: str, new: contents.ContentsSummary) -> None:
    """Refuse to put an empty database, or another server's, in the place of a good backup."""
    if name == "-" or not Path(name).is_file():
        return
    try:
        with Path(name).open("rb") as file:
            old = contents.of_backup(Reader(file))
    except (Refusal, OSError):
        return
    if not old.is_empty and (new.is_empty or new.server != old.server):
        why = "is empty" if new.is_empty else "is another server's"
        raise Conflict(
            "would_replace",
            f"{name} is a good backup, and this database {why}, so the file was left alone."
            " Check --data and MELDHALL_DATABASE_URL, or choose another name.",
        )


@contextmanager
def open_for_reading(name: str) -> Iterator[IO[bytes]]:
    """Open a backup so that it can be rewound.

    A backup is read twice, so a pipe is first kept in a file with no name.
    """
    try:
        with click.open_file(name, "rb") as file:
            if file.seekable():
                yield file
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                yield copy
    except OSError as error:
        raise Conflict("bad_file", f"Cannot read {name}: {error.strerror}.") from None
