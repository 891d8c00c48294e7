"""Fitting the default model to a file of results, with no server."""

from collections import defaultdict
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, BinaryIO

import click
import msgspec
from msgspec.structs import replace

from meldhall_api.cli.ratings.pools import TARGET
from meldhall_api.cli.shared.import_options import (
    date_options,
    file_argument,
    layout_options,
    read_upload,
)
from meldhall_api.cli.shared.import_report import check_settled, show_reading
from meldhall_api.cli.shared.options import json_option
from meldhall_api.cli.shared.output import print_json, print_table, progress_bar
from meldhall_api.cli.shared.remote import Json

if TYPE_CHECKING:
    from meldhall_engine.scores.results import Result


@click.command()
@file_argument
@click.option(
    "--target",
    type=TARGET,
    help="Read margins as pinochle pools do, over this score. The default, for other sports, is"
    " over both sides' points.",
)
@date_options
@layout_options
@json_option
def fit(file: BinaryIO, target: int | None, as_json: bool, **choices: object) -> None:
    """Fit the rating model on the first half of a CSV or xlsx file, and score it on the second.

    The columns are date, winner1, winner2, loser1, loser2, winner_points and loser_points.

    \b
    Examples:
      meldhall ratings fit doubles.csv
      meldhall ratings fit club.csv --target 1500 --json > fit.json
    """
    from meldhall_engine.rating import fitting

    results = _read_results(read_upload(file), target, choices)
    with progress_bar("Fitting") as show_progress:
        steps, most = count(1), fitting.MOST_STEPS + 1
        found = fitting.fit(
            results, floor=bool(target), on_step=lambda: show_progress(next(steps), most)
        )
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


def _read_results(data: bytes, target: int | None, choices: Json) -> "list[Result]":
    from meldhall_service.accounts.name_matching import name_key
    from meldhall_service.ratings.sheet import SAME_PLAYER, read_games
    from meldhall_service.spreadsheets.choices import Choices
    from meldhall_service.spreadsheets.table import Upload

    (table, games), results = read_games(Upload(data, Choices(**choices)), target), []
    ids: dict[str, str] = defaultdict(lambda: str(len(ids)))
    id_of = cache(lambda name: ids[name_key(name)])
    for game in games:
        sides = tuple(tuple(map(id_of, side)) for side in game.sides)
        if len({*sides[0], *sides[1]}) < 4:
            table.fail(game.row, SAME_PLAYER)
        span = target or sum(map(abs, game.scores)) or 1
        results.append(replace(game, sides=sides).as_result(str(game.row), span))
    said = {"errors": table.faults(), "questions": table.questions, "reading": table.reading()}
    report = msgspec.to_builtins(said)
    show_reading(report["reading"], err=True)
    check_settled(report, "Nothing was fitted.")
    return results
