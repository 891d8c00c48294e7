"""Options and parameter types that commands of several kinds take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FOLDER = click.Path(file_okay=False, path_type=Path)


def data_option(help_: str) -> Callable[[Command], Command]:
    """Make --data, which names a server's data folder."""
    return click.option("--data", type=FOLDER, envvar="MELDHALL_DATA", help=help_)
