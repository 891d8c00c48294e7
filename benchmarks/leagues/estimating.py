"""Parameters from games whose players' true strengths can be worked out.

A pinochle game says so little that a search on log loss would need ten times as many games. But the
model's assumptions can be measured one by one: the spread of strengths, the `b` that makes a game's
gap an unbiased reading of the true lead, and the noise in that reading.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar

from benchmarks.leagues.playing import RATES
from meldhall_engine.rating.model import Q
from meldhall_engine.rating.parameters import Parameters
from meldhall_engine.rating.vectorised import Floats
from meldhall_engine.scores.results import Result

# Left free, `a` would be below 0 and the noise 2% less. But a win by any margin should count.
_A = 50


def seats(games: Sequence[Result]) -> Floats:
    """A row a game and a column a bot, so that times the strengths it gives the winners' leads."""
    column = {bot: place for place, bot in enumerate(RATES)}
    matrix = np.zeros((len(games), len(RATES)))
    for row, game in enumerate(games):
        for side, team in enumerate(game.sides):
            matrix[row, [column[bot] for bot in team]] = 0.5 if side == game.winner else -0.5
    return matrix


def logistic_slope(winners_leads: Floats) -> float:
    """The factor that best turns these leads into log odds."""

    def loss(slope: float) -> float:
        return float(np.logaddexp(0, -slope * winners_leads).mean())

    return float(minimize_scalar(loss, bounds=(0, 10)).x)


def strengths(games: Sequence[Result]) -> Floats:
    """On the Elo scale, taken to fall in a straight line with the rate of error."""
    care = -np.array(list(RATES.values()))
    return np.asarray((care - care.mean()) * logistic_slope(seats(games) @ care) / Q)


def estimate(games: Sequence[Result]) -> Parameters:
    true = strengths(games)
    leads = seats(games) @ true
    lead_in_points = [(g.scores[0] - g.scores[1]) * (-1 if g.winner else 1) / g.span for g in games]
    margins = np.clip(lead_in_points, 0, 1)
    b = (leads - _A) @ leads / (margins @ leads)
    unscored = leads @ leads / leads.sum()
    return Parameters(
        sd=round(true.std()),
        a=_A,
        b=round(b),
        noise=round(_root_mean_square(_A + b * margins - leads)),
        unscored=round(unscored),
        unscored_noise=round(_root_mean_square(unscored - leads)),
    )


def _root_mean_square(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))
