"""Files named on the command line."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import click
import msgspec

from meldhall_engine.text.lines import decode_lines

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
_CHUNK = 1 << 16
# Objects may be on lines of their own, or in one array.
_SEPARATORS = re.compile(r"[\s\[\],]*")
_decode_object = msgspec.json.Decoder(msgspec.defstruct("AnyObject", [])).decode


def lines_of(file: IO[Any]) -> Iterator[str]:
    """Yield the lines of a text file that was opened as bytes."""
    return decode_lines(iter(partial(file.read, _CHUNK), b""))


def json_objects_in(name: str) -> Iterator[str]:
    """Yield the text of each JSON object in a file, and last whatever is not JSON."""
    with click.open_file(name, "rb") as file:
        yield from json_objects(lines_of(file))


def json_objects(lines: Iterator[str]) -> Iterator[str]:
    """Stream for as long as each line is one object. Any other layout is read whole."""
    for line in lines:
        if not _is_one_object(line):
            yield from _objects_in_text("\n".join([line, *lines]))
        elif line.strip():
            yield line


def _is_one_object(line: str) -> bool:
    try:
        return not line.strip() or _decode_object(line) is not None
    except (ValueError, RecursionError, msgspec.DecodeError):
        return False


def _objects_in_text(text: str) -> Iterator[str]:
    decoder, end = json.JSONDecoder(), 0
    while (gap := _SEPARATORS.match(text, end)) and (start := gap.end()) < len(text):
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            end = len(text)
        yield text[start:end]
