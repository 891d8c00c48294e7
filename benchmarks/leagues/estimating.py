"""Parameters from games whose players' true strengths can be worked out.

A pinochle game says so little that a search on log loss would need ten times as many games. But the
model's assumptions can be measured one by one: the spread of strengths, the `b` that makes a game's
gap an unbiased reading of the true lead, and the noise in that reading.
"""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from scipy.optimize import brentq, minimize_scalar

from benchmarks.leagues.playing import NAMES, Field
from benchmarks.leagues.styles import STYLES
from meldhall_engine.rating.model import Q, Rater
from meldhall_engine.rating.pairings import pairwise_results
from meldhall_engine.rating.parameters import Parameters
from meldhall_engine.rating.vectorised import Floats
from meldhall_engine.scores.results import Result

# Left free, `a` would be below 0 and the noise 2% less. But a win by any margin should count.
_A = 50


def seats(games: Sequence[Result]) -> Floats:
    """A row a game and a column a bot, so that times the strengths it gives the winners' leads."""
    column = {bot: place for place, bot in enumerate(NAMES)}
    matrix = np.zeros((len(games), len(NAMES)))
    for row, game in enumerate(games):
        for side, team in enumerate(game.sides):
            matrix[row, [column[bot] for bot in team]] = 0.5 if side == game.winner else -0.5
    return matrix


def logistic_slope(winners_leads: Floats) -> float:
    """The factor that best turns these leads into log odds."""

    def loss(slope: float) -> float:
        return float(np.logaddexp(0, -slope * winners_leads).mean())

    return float(minimize_scalar(loss, bounds=(0, 10)).x)


def strengths(field: Field, games: Sequence[Result]) -> Floats:
    """On the Elo scale, taken to be a sum of what a bot's style and its rates of error are worth.

    The margins give the shares of those, and the wins give the scale.
    """
    traits = np.array(
        [
            [*(bot.style == style for style in STYLES), bot.wild_calls, bot.wild_cards]
            for bot in field.values()
        ]
    )
    traits -= traits.mean(0)
    seated = seats(games)
    skill = traits @ np.linalg.lstsq(seated @ traits, _margins(games), rcond=1e-9)[0]
    return np.asarray(skill * logistic_slope(seated @ skill) / Q)


def estimate(field: Field, games: Sequence[Result]) -> Parameters:
    """Fit the parameters that do not concern luck."""
    true = strengths(field, games)
    leads = seats(games) @ true
    margins = np.clip(_margins(games), 0, 1)
    b = float((leads - _A) @ leads / (margins @ leads))
    unscored = float(leads @ leads / leads.sum())
    return Parameters(
        sd=round(true.std()),
        a=_A,
        b=round(b),
        noise=round(_root_mean_square(_A + b * margins - leads)),
        unscored=round(unscored),
        unscored_noise=round(_root_mean_square(unscored - leads)),
    )


def estimate_for_luck(usual: Parameters, field: Field, games: Sequence[Result]) -> Parameters:
    """Add the scale at which true ratings would stay where they are, and the noise at that."""
    leads = seats(games) @ strengths(field, games)
    played = [pairing for game in games for pairing in pairwise_results(game)]

    def surprises(scale: float) -> Floats:
        ratings = Rater(replace(usual, luck_scale=scale))
        return np.array(list(map(ratings.surprise, played, leads)))

    scale = round(brentq(lambda scale: float(surprises(scale) @ leads), 0.1, 10), 2)
    counted = surprises(scale)[surprises(scale) != 0]
    noise = round(_root_mean_square(counted) / usual.noise, 2)
    return replace(usual, luck_scale=scale, luck_noise=noise)


def _margins(games: Sequence[Result]) -> Floats:
    return np.array([(g.scores[0] - g.scores[1]) * (-1 if g.winner else 1) / g.span for g in games])


def _root_mean_square(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))
