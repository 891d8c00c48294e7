"""How well ratings that were learnt in one league forecast games that they have not seen.

Every league has the same bots, so the games of all the others are a large test for each.
"""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.leagues.estimating import logistic_slope
from benchmarks.leagues.playing import NAMES, TABLES
from meldhall_engine.rating.model import START, Q, Rater, make_rater
from meldhall_engine.rating.pairings import subject_of
from meldhall_engine.rating.parameters import Model
from meldhall_engine.rating.vectorised import Floats
from meldhall_engine.scores.results import Result


class Score(NamedTuple):
    log_loss: float
    beat_a_coin: int
    slope: float
    # The share of players whose true strength is within two deviations of their rating.
    covered: float
    by_league: Floats


class Trial:
    def __init__(self, leagues: Sequence[Sequence[Result]], true: Floats) -> None:
        self._leagues, self._true = leagues, true
        games = [game for league in leagues for game in league]
        self._league = np.repeat(np.arange(len(leagues)), [len(league) for league in leagues])
        self._teams = {subject_of(team): team for game in games for team in game.sides}
        number = {subject: place for place, subject in enumerate(self._teams)}
        self._winners, self._losers = (
            np.array([number[subject_of(game.sides[bool(game.winner) ^ lost])] for game in games])
            for lost in (False, True)
        )

    def after(self, model: Model, games_each: int) -> Score:
        odds, covered = [], []
        for place, league in enumerate(self._leagues):
            ratings = make_rater(model)
            for game in league[: games_each * TABLES]:
                ratings.rate(game)
            odds.append(self._log_odds(ratings)[self._league != place])
            skills = [ratings.skills[bot] for bot in NAMES]
            errors = np.array([skill.value - START for skill in skills]) - self._true
            covered.append(errors**2 < 4 * np.array([skill.variance for skill in skills]))
        losses = np.array([np.logaddexp(0, -each).mean() for each in odds])
        slope = logistic_slope(np.concatenate(odds))
        beat = int((losses < log(2)).sum())
        return Score(losses.mean(), beat, slope, float(np.mean(covered)), losses)

    def _log_odds(self, ratings: Rater) -> Floats:
        """`Rater.log_odds` for every game at once."""
        table = ratings.seat(list(self._teams.values()), at=0)
        sides = [ratings.rating(table, subject) for subject in self._teams]
        value, variance = np.array([(side.value, side.variance) for side in sides]).T
        doubt = variance[self._winners] + variance[self._losers]
        lead = value[self._winners] - value[self._losers]
        return np.asarray(Q * lead / np.sqrt(1 + np.pi * Q**2 * doubt / 8))


def share_of_games(new: Mapping[int, Score], old: Mapping[int, Score]) -> tuple[float, float]:
    """The games that one model needs to forecast as well as another, as a share of the other's.

    Each has a score for the same numbers of games. The share is the mean over the second half of
    those, and comes with its standard error, from resampling the leagues.
    """
    games = np.array([0, *new])
    ours, theirs = (np.array([each.by_league for each in m.values()]) for m in (new, old))
    later = slice(len(games) // 2, None)

    def share(leagues: NDArray[np.intp]) -> float:
        gain, wanted = (np.append(0, log(2) - m[:, leagues].mean(1)) for m in (ours, theirs))
        # A model that never gets there is given the games that its latest pace would take.
        needed = np.interp(wanted[later], [*gain, 10 * gain[-1]], [*games, 10 * games[-1]])
        return float(np.mean(needed / games[later]))

    count, rng = ours.shape[1], np.random.default_rng(0)
    resampled = list(map(share, rng.integers(count, size=(500, count))))
    return share(np.arange(count)), float(np.std(resampled))
