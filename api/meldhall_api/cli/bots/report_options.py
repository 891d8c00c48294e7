"""The options that `match --report` and `report` share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from meldhall_api.cli.shared.options import Command, WholeNumberRange


class _Jobs(WholeNumberRange):
    name = "number or `all`"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if value != "all":
            return super().convert(value, param, ctx)
        allowed = getattr(os, "sched_getaffinity", None)
        return len(allowed(0)) if allowed else os.cpu_count() or 1


def _check_page(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Refuse before the work is done, and never write over a bot or its games."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("The name must end in .html.")
    if path and not os.access(path.parent, os.W_OK):
        raise click.BadParameter(f"Cannot write in the folder {path.parent}.")
    return path


jobs_option = click.option(
    "--jobs",
    "-j",
    type=_Jobs(1, 256),
    default=1,
    show_default=True,
    metavar="N|all",
    help="Use this many cores. The result is the same.",
)


def report_options(stand_in_default: str) -> Callable[[Command], Command]:
    options = (
        click.option(
            "--stand-in",
            metavar="BOT",
            help=f"The bot that finishes hands, to price a phase.  [default: {stand_in_default}]",
        ),
        click.option(
            "--worst",
            type=WholeNumberRange(0, 50),
            default=3,
            show_default=True,
            help="List up to this many decisions of each phase.",
        ),
        click.option("--show", is_flag=True, help="Print the worst decisions card by card."),
        click.option(
            "--html",
            type=click.Path(dir_okay=False, writable=True, path_type=Path),
            callback=_check_page,
            help="Write a page that steps through the worst decisions.",
        ),
    )

    def add_options(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_options
