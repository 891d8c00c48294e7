"""Choosing parameters on the first half of a history, and scoring them on the second."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import log

import msgspec
import numpy as np
from msgspec import Struct
from scipy.optimize import least_squares

from meldhall_engine.rating.model import make_rater
from meldhall_engine.rating.pairings import pairwise_results
from meldhall_engine.rating.parameters import Elo, Model, Parameters
from meldhall_engine.rating.vectorised import BatchedHistory, Floats
from meldhall_engine.refusals import Invalid
from meldhall_engine.scores.results import Result

FEWEST_GAMES = 20
MOST_STEPS = 40

# How far each may stray from pinochle's value before the games must argue for it, and its bounds.
_SEARCHED = {
    "sd": (50, 0, 5000),
    "pair_sd": (20, 0, 5000),
    "day": (2, 0, 500),
    "a": (100, 0, 50_000),
    "b": (300, 0, 50_000),
    "noise": (100, 1, 50_000),
    "unscored": (100, 0, 50_000),
    "unscored_noise": (100, 1, 50_000),
    "seed": (0.3, 0, 1),
    "gap": (30, -5000, 5000),
    "new_pair": (20, -5000, 5000),
    "growth": (2, 0, 500),
    "growth_games": (5, 1, 1000),
}
_NUDGE = 1e-5


class Fit(Struct, kw_only=True):
    """The losses are means over the second half. The baseline is plain Elo at its best K."""

    games: int
    fitted_on: int
    log_loss: float
    baseline_log_loss: float
    coin_log_loss: float = log(2)
    baseline_k: float
    parameters: Parameters


def fit(
    results: Sequence[Result], *, floor: bool, on_step: Callable[[], None] = lambda: None
) -> Fit:
    """Fit the default model to a history, and compare its forecasts with plain Elo's."""
    if len(results) < FEWEST_GAMES:
        detail = f"A fit needs at least {FEWEST_GAMES} games, and there are {len(results)}."
        raise Invalid("too_few_games", detail)
    half = len(results) // 2
    waves, drawn = BatchedHistory(results[:half]), _draw_flags(results[:half])
    parameters = _search_parameters(waves, drawn, floor, on_step)
    steps = np.geomspace(0.5, 400, 60).round(1)
    k = float(steps[_losses(waves.elo_log_odds(steps), drawn).sum(0).argmin()])
    return Fit(
        games=len(results),
        fitted_on=half,
        log_loss=log_loss(parameters, results, half),
        baseline_log_loss=log_loss(Elo(k), results, half),
        baseline_k=k,
        parameters=parameters,
    )


def log_loss(model: Model, results: Sequence[Result], skip: int) -> float:
    """Return the mean loss of forecasts of the games after the first `skip`.

    Each game is forecast, and only then rated.
    """
    ratings, odds = make_rater(model), []
    for place, result in enumerate(results):
        if place >= skip:
            (pairing,) = pairwise_results(result)
            table = ratings.seat(result.sides, result.at)
            odds.append([ratings.log_odds(table, pairing.winners, pairing.losers)])
        ratings.rate(result)
    return float(_losses(np.array(odds), _draw_flags(results[skip:])).mean())


def _draw_flags(results: Sequence[Result]) -> Floats:
    return np.array(
        [[each.drawn for each in pairwise_results(result)] for result in results], dtype=float
    )


def _losses(winners_odds: Floats, drawn: Floats) -> Floats:
    """Return the log loss of each forecast. A draw is half a win and half a loss."""
    losses: Floats = np.logaddexp(0, -winners_odds) + drawn * winners_odds / 2
    return losses


def _search_parameters(
    waves: BatchedHistory, drawn: Floats, floor: bool, on_step: Callable[[], None]
) -> Parameters:
    """Find the parameters that forecast these games best.

    Least squares on the roots of the losses, which needs fewer passes than their sum would.
    """
    usual = np.array([getattr(Parameters(), name) for name in _SEARCHED], dtype=float)
    scale, lowest, highest = np.array(list(_SEARCHED.values())).T

    @lru_cache(maxsize=1)
    def residuals_and_slopes(*strayed: float) -> tuple[Floats, Floats]:
        tried = np.array(strayed) + _NUDGE * np.eye(len(usual) + 1, len(usual), -1)
        odds = waves.log_odds(
            dict(zip(_SEARCHED, (usual + scale * tried).T, strict=True)), floor=floor
        )
        # The pull towards pinochle's values steadies a small file, and soon yields to a large one.
        roots = np.vstack([np.sqrt(2 * _losses(odds, drawn)), np.arcsinh(tried.T)])
        on_step()
        return roots[:, 0], (roots[:, 1:] - roots[:, :1]) / _NUDGE

    def residuals(strayed: Floats) -> Floats:
        return residuals_and_slopes(*strayed)[0]

    def slopes(strayed: Floats) -> Floats:
        return residuals_and_slopes(*strayed)[1]

    found = least_squares(
        residuals,
        np.full(len(usual), 0.5),
        slopes,
        bounds=((lowest - usual) / scale, (highest - usual) / scale),
        ftol=1e-6,
        max_nfev=MOST_STEPS,
    )
    values = (round(float(value), 2) for value in usual + scale * found.x)
    return msgspec.convert(dict(zip(_SEARCHED, values, strict=True), floor=floor), Parameters)
