"""Files of JSON objects, however they were laid out on their way here."""

import json
import re
from collections.abc import Iterator

import click

from meldhall_api.cli.shared.files import lines_of

# What `jq -s` puts around objects, and the fences and comment lines of a pasted message.
_BETWEEN = re.compile(r"(?:[\s\[\],]|^(?:```|#|//).*)*", re.MULTILINE)


def json_objects_in(name: str) -> Iterator[str]:
    """The text of each object. What is not JSON comes last, for the caller to complain of."""
    with click.open_file(name, "rb") as file:
        text = "\n".join(lines_of(file))
    decoder, end = json.JSONDecoder(), 0
    while (gap := _BETWEEN.match(text, end)) and (start := gap.end()) < len(text):
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            end = len(text)
        yield text[start:end]
