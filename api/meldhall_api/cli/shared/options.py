"""Options and parameter types that commands of several kinds take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from meldhall_engine.presets import PRESETS
from meldhall_engine.text.whole_numbers import whole_number

Command = TypeVar("Command", bound=Callable[..., Any])

FOLDER = click.Path(file_okay=False, path_type=Path)
rules_option = click.option(
    "--rules",
    "rules_text",
    default="standard",
    show_default=True,
    help=f'{", ".join(PRESETS)}; then any house rules, as in "standard, min_bid=160,'
    " stuck_bid=150\". They are all listed in docs/rules.md, and at a server's /v1/rules.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def data_option(help_: str) -> Callable[[Command], Command]:
    """Make --data, which names a server's data folder."""
    return click.option("--data", type=FOLDER, envvar="MELDHALL_DATA", help=help_)


class _WholeNumber(click.types.IntParamType):
    """An integer parameter that is read as a page's form would read it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        # A programmer may write 100_000.
        if (number := whole_number(str(value).strip().replace("_", ","))) is None:
            self.fail(f"{value!r} is not a valid {self.name}.", param, ctx)
        return super().convert(number, param, ctx)


class WholeNumberRange(_WholeNumber, click.IntRange):
    """A `WHOLE_NUMBER` within limits."""


WHOLE_NUMBER = _WholeNumber()
