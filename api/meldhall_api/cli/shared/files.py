"""Files named on the command line."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import click

from meldhall_engine.lines import decode_lines

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
_CHUNK = 1 << 16


def lines_of(file: IO[Any]) -> Iterator[str]:
    return decode_lines(iter(partial(file.read, _CHUNK), b""))
