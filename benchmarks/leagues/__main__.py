"""`python -m benchmarks.leagues [FOLDER]`. Games are kept in the folder, for the next run."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import log
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from rich.progress import track

from benchmarks.leagues.estimating import estimate, strengths
from benchmarks.leagues.playing import TABLES, kept_league
from benchmarks.leagues.scoring import Trial
from meldhall_api.cli.shared.output import print_table
from meldhall_engine.rating.fitting import log_loss
from meldhall_engine.rating.parameters import Elo, Model, Parameters
from meldhall_engine.scores.results import Result

FITTING, HELD_OUT = 5, 50


def _leagues(folder: Path, kind: str, count: int, lopsided: bool) -> list[list[Result]]:
    names = [f"{kind}-{number}" for number in range(count)]
    with ProcessPoolExecutor() as pool:
        played = pool.map(partial(kept_league, folder, lopsided=lopsided), names)
        return list(track(played, f"Playing {kind} leagues", count, transient=True))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    fitted = estimate(
        [game for each in _leagues(folder, "fitting", FITTING, True) for game in each]
    )
    print(f"Fitted: {fitted}\nThese are {'' if fitted == Parameters() else 'not '}the defaults.")

    held_out = _leagues(folder, "held-out", HELD_OUT, False)
    true = strengths([game for league in held_out for game in league])
    lead = np.sort(true)[-2:].mean() - np.median(true)
    print(f"The best pair beats the median pair in {1 / (1 + 10 ** (-lead / 400)):.1%} of games.")

    trial = Trial(held_out, true)
    models: dict[str, Model] = {
        "Default": Parameters(),
        "Elo, K = 32": Elo(32),
        "Elo, K = 4": Elo(4),
    }
    rows = []
    for name, model in models.items():
        for games_each in (20, 100):
            loss, beat, slope, covered = trial.after(model, games_each)
            within = "" if isinstance(model, Elo) else f"{covered:.1%}"
            rows.append((name, games_each, f"{loss:.4f}", beat, f"{slope:.2f}", within))
    print_table(
        f"Forecasting the other leagues' games. A coin loses {log(2):.4f}.",
        ("Model", ">Games each", ">Log loss", ">Beat a coin", ">Slope", ">Within 2 deviations"),
        rows,
    )
    for name, model in models.items():
        losses = np.array([log_loss(model, league, 20 * TABLES) for league in held_out])
        error = losses.std(ddof=1) / len(losses) ** 0.5
        print(f"{name}, on its own league from round 21: {losses.mean():.4f} ± {error:.4f}")


if __name__ == "__main__":
    with TemporaryDirectory() as spare:
        main(Path(sys.argv[1] if sys.argv[1:] else spare))
