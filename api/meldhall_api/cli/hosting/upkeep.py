"""Commands that look after the database."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from meldhall_api.cli.shared.files import FILE
from meldhall_api.cli.shared.options import data_option, json_option
from meldhall_api.cli.shared.output import FINDING, print_json, print_table, progress_bar
from meldhall_engine.text.notation import counted

if TYPE_CHECKING:
    from meldhall_service.upkeep.backup import Saved

_data_option = data_option(
    "The server's data folder, unless MELDHALL_DATABASE_URL is set.  [default: your user's]"
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@_data_option
@json_option
def backup(file: str, data: Path | None, as_json: bool) -> None:
    """Save the whole database as it is at one moment. A server may be running.

    The file holds the signing key and the cards of live hands, so keep it private.

    \b
    Examples:
      meldhall backup friday.backup
      meldhall backup --data ./club - | ssh spare 'cat > club.backup'
    """
    import asyncio

    from meldhall_api.cli.hosting.backup_files import check_may_replace, open_for_writing
    from meldhall_service.store.clock import wall_clock
    from meldhall_service.upkeep import contents
    from meldhall_service.upkeep.backup import back_up
    from meldhall_service.upkeep.connection import unpooled_connection

    async def save() -> "Saved":
        async with unpooled_connection(url) as connection:
            check_may_replace(file, await contents.of_database(connection))
            return await back_up(connection, output, wall_clock(), progress)

    with (
        open_for_writing(file) as output,
        _open_database(data) as url,
        progress_bar("Saving") as progress,
    ):
        saved = asyncio.run(save())
    if file == "-":
        return
    if as_json:
        print_json(saved)
    else:
        click.echo(f"Saved {counted(saved.events, 'event')} to {file}. Keep it private.")


@click.command()
@click.argument("file", type=FILE)
@_data_option
@json_option
def restore(file: str, data: Path | None, as_json: bool) -> None:
    """Load a backup into a data folder that is new, unused or damaged, or an empty database.

    Hands that were in play are dealt afresh, since their players have seen how they went on.

    \b
    Examples:
      meldhall restore friday.backup --data ./restored
      MELDHALL_DATABASE_URL=postgresql://localhost/empty meldhall restore - < friday.backup
    """
    import asyncio

    from meldhall_api.cli.hosting.backup_files import open_for_reading
    from meldhall_service.local import data_folder
    from meldhall_service.local.restoring import restore_folder
    from meldhall_service.store.clock import wall_clock
    from meldhall_service.upkeep import restore as service

    with open_for_reading(file) as source, progress_bar("Restoring") as progress:
        opened = service.open_backup(source)
        if url := os.environ.get("MELDHALL_DATABASE_URL"):
            done = asyncio.run(service.restore(url, opened, wall_clock, progress))
        else:
            folder = data or data_folder.default_folder()
            with data_folder.os_errors_as_refusals(folder), data_folder.lock_folder(folder):
                done = restore_folder(folder, opened, progress)
    if as_json:
        print_json(done)
        return
    click.echo(f"Restored the backup of {done.backup_at.astimezone():%Y-%m-%d %H:%M %Z}.")
    click.echo(f"Hands dealt afresh: {done.hands_voided}.")
    if done.twins_cancelled:
        click.echo(f"Ladder games cancelled, since they share deals: {done.twins_cancelled}.")
    if done.tables_left_out:
        click.echo(f"Left out, as not Meldhall's: {', '.join(done.tables_left_out)}.")
    click.echo("Check that any player, card or token that was removed since then is still gone.")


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
    with _open_database(data) as url, progress_bar("Reading the log") as progress:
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
def _open_database(folder: Path | None) -> Iterator[str]:
    """Give the URL in MELDHALL_DATABASE_URL, or else that of the folder's own database."""
    from meldhall_service.local.data_folder import default_folder, os_errors_as_refusals
    from meldhall_service.local.open_database import database_in

    with ExitStack() as stack:
        if not (url := os.environ.get("MELDHALL_DATABASE_URL")):
            folder = folder or default_folder()
            with os_errors_as_refusals(folder):
                url = stack.enter_context(database_in(folder))
        yield url
