"""A Bradley-Terry fit of all results at once, for players whose strength does not change.

A side is as strong as the mean of its two players. Ratings are on the Elo scale.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse, special

from meldhall_engine.ladder.estimate import Estimate

Vector = NDArray[np.float64]

_ELO = 400 / math.log(10)
_Z_95 = 1.959964
# Before any game, all players lie about this far from their own mean, wherever that is. This keeps
# the unbeaten finite, and unlike a pull towards the anchor it does not drag down a strong field.
_SPREAD = 300 / _ELO
_BOUTS_TO_TRUST = 20
# The variance of two even bouts.
_FIELD_PRIOR_VARIANCE = 1
_MOST_STEPS = 100
# Even if the cards decided every game, a straight line through them would explain only 2/pi.
_MOST_EXPLAINED = 0.6


class HeadToHeadTotals(NamedTuple):
    """All the bouts of some length between two sides. A bout is a game, or twins.

    A bout's score is the number of its games that `side` won, with a half for a draw. The rest
    are sums over the bouts whose luck is known.
    """

    side: tuple[str, str]
    against: tuple[str, str]
    games_a_bout: int
    bouts: float
    score: float
    squared_scores: float
    with_luck: float
    luck: float
    squared_luck: float
    luck_times_score: float


def fit(
    meetings: Sequence[HeadToHeadTotals], anchor: str, anchor_rating: float
) -> dict[str, Estimate]:
    """Estimate every player's rating and its margin, with the anchor's held fixed."""
    others = sorted({id_ for each in meetings for id_ in (*each.side, *each.against)} - {anchor})
    estimates = {anchor: Estimate(anchor_rating, 0)}
    if not others:
        return estimates
    design = _design_matrix(meetings, others)
    length, bouts, score, squares, with_luck, *luck = np.array(
        [each[2:] for each in meetings], float
    ).T
    games = length * bouts
    prior = (np.eye(len(others)) - 1 / (len(others) + 1)) / _SPREAD**2

    def curvature(weights: Vector) -> Vector:
        return np.asarray((design.T @ sparse.diags_array(weights) @ design).toarray() + prior)

    def leads(strengths: Vector) -> Vector:
        return np.asarray(design @ strengths)

    def misfit(strengths: Vector, won: Vector) -> float:
        gaps = leads(strengths)
        surprise = games @ np.logaddexp(0, gaps) - won @ gaps
        return float(surprise + strengths @ prior @ strengths / 2)

    def solve(strengths: Vector, won: Vector) -> Vector:
        for _ in range(_MOST_STEPS):
            chance = special.expit(leads(strengths))
            factor = linalg.cho_factor(curvature(games * chance * (1 - chance)))
            step = linalg.cho_solve(factor, design.T @ (won - games * chance) - prior @ strengths)
            # Newton's method can overshoot where results are lopsided.
            start = misfit(strengths, won)
            while np.abs(step).max() > 1e-6 and misfit(strengths + step, won) > start:
                step /= 2
            if np.abs(step).max() <= 1e-6:
                break
            strengths = strengths + step
        return strengths

    strengths = solve(np.zeros(len(others)), score)
    lucky_wins, explained = _allow_for_luck(special.expit(leads(strengths)), with_luck, *luck)
    if explained:
        strengths = solve(strengths, score - lucky_wins)
    chance = special.expit(leads(strengths))
    modelled = games * chance * (1 - chance)
    factor = linalg.cho_factor(curvature(modelled))

    twins, variance = length > 1, modelled * (1 - explained * with_luck / games)
    variance[twins] = _variance_of_twins(
        bouts[twins], score[twins], squares[twins], modelled[twins]
    )
    noise = curvature(variance)
    inverse = linalg.cho_solve(factor, np.eye(len(others)))
    margins = _Z_95 * _ELO * np.sqrt(((inverse @ noise) * inverse).sum(axis=1))
    ratings = anchor_rating + _ELO * strengths
    found = map(Estimate, ratings.tolist(), margins.tolist())
    return estimates | dict(zip(others, found, strict=True))


def _allow_for_luck(
    chance: Vector, games: Vector, luck: Vector, squared: Vector, times_score: Vector
) -> tuple[Vector, float]:
    """Return the wins that each side owes to its cards, and the share of variance that they are.

    Luck averages zero, so taking away any multiple of it leaves a rating meaning what it did. The
    best multiple is measured over the whole ladder. It matters most between even sides.
    """
    sway = chance * (1 - chance)
    evidence, by_chance = sway @ (times_score - chance * luck), sway**3 @ squared
    if evidence <= math.sqrt(by_chance):
        return np.zeros_like(luck), 0
    spread = sway**2 @ squared
    # What a few games show is discounted, since some of it is coincidence.
    slope = (evidence - by_chance / evidence) / spread
    return slope * sway * luck, min(float(slope**2 * spread / (sway @ games)), _MOST_EXPLAINED)


def _variance_of_twins(bouts: Vector, score: Vector, squares: Vector, modelled: Vector) -> Vector:
    """Measure the variance of twin games, which share more or less of their luck.

    Two sides that have met little lean on the whole field, and a young field on `modelled`, which
    takes the two games as independent.
    """
    seen, freedom = squares - score**2 / bouts, bouts - 1
    expected = freedom @ (modelled / bouts)
    in_field = (seen.sum() + _FIELD_PRIOR_VARIANCE) / (expected + _FIELD_PRIOR_VARIANCE)
    assumed: Vector = _BOUTS_TO_TRUST * in_field * modelled
    return (bouts * seen + assumed) / (freedom + _BOUTS_TO_TRUST)


def _design_matrix(
    meetings: Sequence[HeadToHeadTotals], players: list[str]
) -> "sparse.csr_array[np.float64]":
    """Build the matrix of who played in each meeting.

    Each row times the strengths is the lead of `side`. The anchor, at zero, has no column.
    """
    column = {id_: place for place, id_ in enumerate(players)}
    rows, columns, shares = [], [], []
    for row, each in enumerate(meetings):
        for side, share in ((each.side, 0.5), (each.against, -0.5)):
            for id_ in side:
                if id_ in column:
                    rows.append(row)
                    columns.append(column[id_])
                    shares.append(share)
    return sparse.csr_array((shares, (rows, columns)), shape=(len(meetings), len(players)))
