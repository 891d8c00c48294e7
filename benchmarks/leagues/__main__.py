"""Fit the default model to leagues of bots, and try it on others. `make leagues` runs this."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import log
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from rich.progress import track

from benchmarks.leagues.estimating import estimate, estimate_for_luck, strengths
from benchmarks.leagues.playing import FIELDS, League, Played, kept_league
from benchmarks.leagues.readings import Reading, with_luck, with_meld, with_raw_meld, without_luck
from benchmarks.leagues.scoring import Trial, share_of_games
from meldhall_api.cli.shared.output import print_table
from meldhall_engine.rating.parameters import Elo, Model, Parameters

ROUNDS = 60
_SHOWN = (20, ROUNDS)
_PLAIN = "Score alone"

MODELS: dict[str, tuple[Model, Reading]] = {
    "With luck": (Parameters(), with_luck),
    "Extra meld": (Parameters(), with_meld),
    "All meld": (Parameters(), with_raw_meld),
    _PLAIN: (Parameters(), without_luck),
    "Elo, K = 32": (Elo(32), without_luck),
    "Elo, K = 4": (Elo(4), without_luck),
}


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--mixed", default=24, type=click.IntRange(2), help="Test leagues of four styles.")
@click.option("--kin", default=8, type=click.IntRange(2), help="Test leagues of steady's kin.")
@click.option("--luck-only", is_flag=True, help="Fit only the parameters that concern luck.")
def main(folder: Path | None, mixed: int, kin: int, luck_only: bool) -> None:
    """Games are kept in FOLDER, for the next run."""
    with TemporaryDirectory() as spare:
        folder = folder or Path(spare)
        folder.mkdir(parents=True, exist_ok=True)
        _fit(folder, luck_only)
        for field, count in (("four styles", mixed), ("kin", kin)):
            first = League(field.replace(" ", "-"), field, ROUNDS, deals="held out")
            _test(field, _play(folder, first, count))


def _play(folder: Path, pattern: League, count: int) -> list[list[Played]]:
    leagues = [pattern._replace(name=f"{pattern.name}-{number}") for number in range(count)]
    with ProcessPoolExecutor() as pool:
        played = pool.map(partial(kept_league, folder), leagues)
        return list(track(played, f"Playing {pattern.name} leagues", count, transient=True))


def _fit(folder: Path, luck_only: bool) -> None:
    usual = Parameters()
    if not luck_only:
        leagues = _play(folder, League("fitting", "kin", 100, lopsided=True), 5)
        usual = estimate(FIELDS["kin"], [game.result for league in leagues for game in league])
    pattern = League("luck-fitting", "three styles", ROUNDS, lopsided=True, deals="fitting")
    games = [game for league in _play(folder, pattern, 9) for game in league]

    fitted = estimate_for_luck(usual, FIELDS[pattern.field], list(map(with_luck, games)))
    print(f"Fitted: {fitted}\nThese are {'' if fitted == Parameters() else 'not '}the defaults.")
    melds = [(melds[side], melds[1 - side]) for game in games for side, *melds in game.melds]
    print("Bidders meld {:.0f} on average, and defenders {:.0f}.".format(*np.mean(melds, axis=0)))


def _test(field: str, leagues: Sequence[Sequence[Played]]) -> None:
    games = [game.result for league in leagues for game in league]
    true = strengths(FIELDS[field], games)
    lead = np.sort(true)[-2:].mean() - np.median(true)
    print(
        f"\n{len(leagues)} leagues of {field}. Strengths have a deviation of {true.std():.0f}."
        f" The best pair beats the median pair in {1 / (1 + 10 ** (-lead / 400)):.1%} of games."
    )
    # The leagues share their deals, so only one has games whose luck is independent.
    edges = np.array([luck[0] - luck[1] for game in leagues[0] if (luck := game.result.luck)])
    error = edges.std() / len(edges) ** 0.5
    print(f"North-South's luck in a game, less East-West's: {edges.mean():.0f} ± {error:.0f}")

    scores = {}
    for name, (model, read) in MODELS.items():
        trial = Trial([list(map(read, league)) for league in leagues], true)
        scores[name] = {each: trial.after(model, each) for each in range(10, ROUNDS + 1, 10)}
    rows = []
    for name, (model, _) in MODELS.items():
        is_elo = isinstance(model, Elo)
        share, error = share_of_games(scores[name], scores[_PLAIN])
        needs = "" if is_elo or name == _PLAIN else f"{share:.0%} ± {error:.0%}"
        for each in _SHOWN:
            loss, beat, slope, covered, _ = scores[name][each]
            within = "" if is_elo else f"{covered:.1%}"
            rows.append((name, each, f"{loss:.4f}", beat, f"{slope:.2f}", within, needs))
    columns = ("Games each", "Log loss", "Beat a coin", "Slope", "Within 2 sd", "Games needed")
    print_table(
        f"Forecasting the other leagues' games. A coin loses {log(2):.4f}.",
        ("Model", *(f">{column}" for column in columns)),
        rows,
    )


if __name__ == "__main__":
    main()
