"""What commands print: tables for people, JSON for programs, progress and exit statuses."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click
import msgspec

from meldhall_engine.text.characters import CONTROL

FINDING = 1
UNUSABLE_INPUT = 2


def printable(text: str) -> str:
    """Drop control characters, so that what a server or a file says cannot steer a terminal."""
    return CONTROL.sub("", text)


def print_error(message: str) -> None:
    click.echo(f"Error: {printable(message)}", err=True)


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))


def print_table(
    title: str | None, columns: Iterable[str], rows: Iterable[Iterable[object]]
) -> None:
    """Print a table for people. A column whose name starts with `>` is set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for name in columns:
        table.add_column(name.lstrip(">"), justify="right" if name.startswith(">") else "left")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    # People's names are text, whatever brackets and colons they hold.
    Console(markup=False, emoji=False, highlight=False).print(table)


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Show a bar at a terminal, and give a function that takes how much is done, of how much."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
