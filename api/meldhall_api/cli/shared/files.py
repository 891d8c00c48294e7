"""Files named on the command line."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import click

from meldhall_engine.text.lines import decode_lines

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
_CHUNK = 1 << 16
# Objects may be on lines of their own, or in one array.
_SEPARATORS = re.compile(r"[\s\[\],]*")


def lines_of(file: IO[Any]) -> Iterator[str]:
    """Yield the lines of a text file that was opened as bytes."""
    return decode_lines(iter(partial(file.read, _CHUNK), b""))


def json_objects_in(name: str) -> Iterator[str]:
    """Yield the text of each JSON object in a file, and last whatever is not JSON."""
    with click.open_file(name, "rb") as file:
        text = "\n".join(lines_of(file))
    decoder, end = json.JSONDecoder(), 0
    while (gap := _SEPARATORS.match(text, end)) and (start := gap.end()) < len(text):
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            end = len(text)
        yield text[start:end]
