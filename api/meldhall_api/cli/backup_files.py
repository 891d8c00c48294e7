"""The file that `backup` writes or `restore` reads. A dash is standard output or input."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from meldhall_engine.refusals import Conflict, Malformed


@contextmanager
def to_write(name: str) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it takes the place of an older one only once it is whole."""
    path = Path(name)
    try:
        if name == "-" or (path.exists() and not path.is_file()):
            with click.open_file(name, "wb") as stream:
                if stream.isatty():
                    raise Malformed("terminal", "A backup is not text. Send it to a file or pipe.")
                yield stream
            return
        path = path.resolve()
        descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}-", dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise Conflict("bad_file", f"Cannot write {name}: {error.strerror}.") from None


@contextmanager
def to_read(name: str) -> Iterator[IO[bytes]]:
    """A backup is read twice, so a pipe is first kept in a file with no name."""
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
