"""What the commands that read a file of past results share."""

from typing import BinaryIO

import click

from meldhall_api.cli.remote import Json
from meldhall_engine.refusals import Invalid

_MOST_BYTES = 10 * 1024 * 1024
_MOST_SHOWN = 50

TARGET = click.IntRange(1, 100_000)

file_argument = click.argument("file", type=click.File("rb"))
dates_option = click.option(
    "--dates",
    type=click.Choice(["day_first", "month_first"]),
    help="For dates such as 01/02/2024, if the file does not show which.",
)


def content_of(file: BinaryIO) -> bytes:
    content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise Invalid("too_large", "A file of results may be at most 10 MB.")
    return content


def bad_rows(consequence: str, errors: list[Json]) -> Invalid:
    rows = "".join(f"\n  Row {error['row']}: {error['detail']}" for error in errors[:_MOST_SHOWN])
    more = "\n  and more" if errors[_MOST_SHOWN:] else ""
    return Invalid("bad_rows", f"{consequence} Mend these, and try again:{rows}{more}")
