"""Showing what a server said: as it came for programs, and in words or a table for people."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from operator import itemgetter

import click

from meldhall_api.cli.shared.output import print_json, print_table, printable
from meldhall_api.cli.shared.remote import Json

# By heading, an item's field or a function of the item.
Columns = Mapping[str, str | Callable[[Json], object]]


def show(as_json: bool, reply: object, *lines: str) -> None:
    """Print `reply` as JSON, or else `lines` for people."""
    if as_json:
        print_json(reply)
    else:
        click.echo(printable("\n".join(lines)))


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
