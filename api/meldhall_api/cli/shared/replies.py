"""Showing what a server said: as it came for programs, and in words or a table for people."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from operator import itemgetter

import click

from meldhall_api.cli.shared.output import print_json, print_table
from meldhall_api.cli.shared.remote import Json

# By heading, an item's field or a function of the item.
Columns = Mapping[str, str | Callable[[Json], object]]

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def show(as_json: bool, reply: object, *lines: str) -> None:
    """Print `reply` as JSON, or else `lines` for people."""
    if as_json:
        print_json(reply)
    else:
        click.echo(printable("\n".join(lines)))


def printable(text: str) -> str:
    """Drop control characters, so that what a server says cannot steer a terminal."""
    return _CONTROLS.sub("", text)


def show_list(as_json: bool, items: Sequence[Json], columns: Columns, if_empty: str) -> None:
    """Print items as JSON, or else as a table.

    A column with nothing in it is left out, so each format shows only what it uses.
    """
    if as_json or not items:
        show(as_json, items, if_empty)
        return
    filled = {}
    for heading, field in columns.items():
        values = map(itemgetter(field) if isinstance(field, str) else field, items)
        cells = ["" if value is None else str(value) for value in values]
        if any(cells):
            filled[heading] = cells
    print_table(None, filled, zip(*filled.values(), strict=True))


def local_time(moment: str) -> str:
    """Write one of the API's moments in this machine's time zone."""
    return datetime.fromisoformat(moment).astimezone().strftime("%Y-%m-%d %H:%M")
