"""Commands that look after the database."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from meldhall_api.cli.output import FINDING, json_option, print_json, print_table
from meldhall_engine.refusals import Conflict

_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="MELDHALL_DATA",
    help="The server's data folder, unless MELDHALL_DATABASE_URL is set.  [default: your user's]",
)


@click.command()
@click.option("--check", is_flag=True, help="Change nothing, and exit 1 if any row differs.")
@_data_option
@json_option
def rebuild(check: bool, data: Path | None, as_json: bool) -> None:
    """Remake the lists, ratings and other read models from the log.

    A server may be running. Moves wait for a rebuild, but not for a check.

    \b
    Examples:
      meldhall rebuild --check
      meldhall rebuild --data ./club
    """
    import asyncio

    from meldhall_service.upkeep import rebuild as service

    work = service.check if check else service.rebuild
    with _database(data) as url, _progress("Reading the log") as progress:
        differences = asyncio.run(work(url, progress))
    if as_json:
        print_json({"differences": differences})
    elif differences:
        print_table(
            "Rows that differ from the log" if check else "Rows put right",
            ("Table", ">Missing", ">Extra", ">Wrong", "Such as"),
            ((d.table, d.missing, d.extra, d.wrong, d.example) for d in differences),
        )
    else:
        click.echo("Every read model agrees with the log.")
    if check and differences:
        sys.exit(FINDING)


@contextmanager
def _database(folder: Path | None, *, may_create: bool = False) -> Iterator[str]:
    from meldhall_service.local.data_folder import default_folder
    from meldhall_service.local.visiting import visit

    with ExitStack() as stack:
        if not (url := os.environ.get("MELDHALL_DATABASE_URL")):
            folder = folder or default_folder()
            try:
                url = stack.enter_context(visit(folder, may_create=may_create))
            except OSError as error:
                detail = f"Cannot use the data folder {folder}: {error}"
                raise Conflict("bad_folder", detail) from None
        yield url


@contextmanager
def _progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
