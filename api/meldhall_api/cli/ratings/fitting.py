"""Fitting the default model to a file of results, with no server."""

import sys
from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING, BinaryIO

import click
import msgspec
from msgspec.structs import replace

from meldhall_api.cli.output import json_option, print_json, print_table
from meldhall_api.cli.ratings.sheets import (
    TARGET,
    bad_rows,
    content_of,
    dates_option,
    file_argument,
)

if TYPE_CHECKING:
    from meldhall_engine.results import Result
    from meldhall_service.ratings.dates import DateOrder


@click.command()
@file_argument
@click.option(
    "--target",
    type=TARGET,
    help="Read margins as pinochle pools do, over this score. The default, for other sports, is"
    " over both sides' points.",
)
@dates_option
@json_option
def fit(file: BinaryIO, target: int | None, dates: "DateOrder | None", as_json: bool) -> None:
    """Fit the rating model on the first half of a CSV or xlsx file, and score it on the second.

    The columns are date, winner1, winner2, loser1, loser2, winner_points and loser_points.

    \b
    Examples:
      meldhall ratings fit doubles.csv
      meldhall ratings fit club.csv --target 1500 --json > fit.json
    """
    from rich.console import Console
    from rich.progress import Progress

    from meldhall_engine.rating import fitting

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as progress:
        bar = progress.add_task("Fitting", total=fitting.MOST_STEPS + 1)
        results = _results(content_of(file), target, dates)
        found = fitting.fit(results, floor=bool(target), on_step=lambda: progress.advance(bar))
    if as_json:
        print_json(msgspec.structs.asdict(found) | {"target": target})
        return
    click.echo(
        f"Fitted on the first {found.fitted_on:,} games, and scored on the other"
        f" {found.games - found.fitted_on:,}. A lower loss is better."
    )
    losses = {
        "The default model": found.log_loss,
        f"Plain Elo, K = {found.baseline_k:g}": found.baseline_log_loss,
        "A coin": found.coin_log_loss,
    }
    print_table(None, ("Forecast", ">Log loss"), ((k, f"{v:.4f}") for k, v in losses.items()))
    print_table(None, ("Parameter", ">Value"), msgspec.structs.asdict(found.parameters).items())


def _results(data: bytes, target: int | None, dates: "DateOrder | None") -> "list[Result]":
    from meldhall_service.name_matching import name_key
    from meldhall_service.ratings.sheet import SAME_PLAYER, read_games

    sheet, results = read_games(data, dates), []
    errors = msgspec.to_builtins(sheet.errors)
    ids: dict[str, str] = defaultdict(lambda: str(len(ids)))
    id_of = cache(lambda name: ids[name_key(name)])
    for game in sheet.games:
        sides = tuple(tuple(map(id_of, side)) for side in game.sides)
        if len({*sides[0], *sides[1]}) < 4:
            errors.append({"row": game.row, "detail": SAME_PLAYER})
        span = target or sum(map(abs, game.scores)) or 1
        results.append(replace(game, sides=sides).as_result(str(game.row), span))
    if errors:
        raise bad_rows("Nothing was fitted.", sorted(errors, key=lambda error: error["row"]))
    return results
