"""The rating models on arrays, to rate many games under many sets of parameters at once.

Games that share no player can be rated together, so a history is cut into waves of such games. This
is only for searching. What a fit reports comes from `model`, and a test holds the two alike.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from meldhall_engine.rating.model import DAY, SETTLING_GAMES, Q
from meldhall_engine.rating.pairings import pairwise_results, subject_of
from meldhall_engine.scores.results import Result

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# Arrays run by seat (winners first) or by side, then by game, then by set of parameters.
_SEATS = np.array([0.5, 0.5, -0.5, -0.5]).reshape(4, 1, 1)
_SIDES = np.array([1.0, -1.0]).reshape(2, 1, 1)


class _Batch(NamedTuple):
    """One wave of games that share no player, as arrays."""

    games: Indices
    players: Indices
    pairs: Indices
    days_away: Floats
    played: Floats
    played_together: Floats
    margin: Floats
    decided: Floats


class BatchedHistory:
    """A history cut into waves. Its games are between two pairs of four different players.

    They come from a file, so no luck is known.
    """

    def __init__(self, results: Sequence[Result]) -> None:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        played: Counter[int] = Counter()
        last_wave: dict[int, int] = {}
        last_at: dict[int, int] = {}
        rows = defaultdict(list)
        for game, result in enumerate(results):
            ((winners, losers, margin, drawn, *_),) = pairwise_results(result)
            players = [numbers[player] for player in (*winners, *losers)]
            pairs = [numbers[subject_of(team)] for team in (winners, losers)]
            wave = max(last_wave.get(player, 0) for player in players) + 1
            away = [max(0, result.at - last_at.get(each, result.at)) / DAY for each in players]
            experience = [played[each] for each in players], [played[each] for each in pairs]
            known = np.nan if margin is None else margin
            rows[wave].append((game, players, pairs, away, *experience, known, not drawn))
            played.update(players + pairs)
            last_wave |= dict.fromkeys(players, wave)
            last_at |= {each: max(result.at, last_at.get(each, result.at)) for each in players}
        self._games, self._subjects = len(results), len(numbers)
        self._waves = []
        for wave in sorted(rows):
            columns = [np.array(column).T for column in zip(*rows[wave], strict=True)]
            facts = (column[..., None].astype(float) for column in columns[3:])
            self._waves.append(_Batch(columns[0], columns[1], columns[2], *facts))

    def log_odds(self, p: Mapping[str, Floats], *, floor: bool) -> Floats:
        """Return the default model's log odds for each game's winners. Ratings start from 0."""
        sets = len(p["sd"])
        values, variances = np.zeros((2, self._subjects, sets))
        odds = np.empty((self._games, sets))
        for games, players, pairs, away, played, together, margin, decided in self._waves:
            known, rating, term = played > 0, values[players], values[pairs]
            rated = known.sum(0)
            entry = (p["seed"] * rating.sum(0) / np.maximum(rated, 1) - p["gap"]) * (rated > 0)
            rating = np.where(known, rating, entry)
            variance = np.where(known, variances[players] + p["day"] ** 2 * away, np.inf)
            variance = np.minimum(variance, p["sd"] ** 2)
            pair_variance = np.where(together > 0, variances[pairs], p["pair_sd"] ** 2)
            handicap = p["new_pair"] * SETTLING_GAMES / (SETTLING_GAMES + together)
            lead = (_SEATS * rating).sum(0) + (_SIDES * (term - handicap)).sum(0)
            spread = variance.sum(0) / 4 + pair_variance.sum(0)
            odds[games] = Q * lead / np.sqrt(1 + np.pi * Q**2 * spread / 8)

            unscored = np.isnan(margin)
            shown = p["a"] + p["b"] * (margin.clip(0, 1) if floor else margin)
            surprise = decided * np.where(unscored, p["unscored"], shown) - lead
            if floor:
                surprise = np.where(decided, np.maximum(surprise, 0), surprise)
            doubt = spread + np.where(unscored, p["unscored_noise"], p["noise"]) ** 2
            growth = p["growth"] * p["growth_games"] / (p["growth_games"] + played)
            values[players] = rating + growth + _SEATS * variance / doubt * surprise
            values[pairs] = term + _SIDES * pair_variance / doubt * surprise
            variances[players] = variance * (1 - variance / doubt / 4)
            variances[pairs] = pair_variance * (1 - pair_variance / doubt)
        return odds

    def elo_log_odds(self, k: Floats) -> Floats:
        """Return plain Elo's log odds for each game's winners, at each K."""
        values, odds = np.zeros((self._subjects, len(k))), np.empty((self._games, len(k)))
        for wave in self._waves:
            odds[wave.games] = lead = Q * (_SEATS * values[wave.players]).sum(0)
            values[wave.players] += _SEATS * k * (wave.decided - np.tanh(lead / 2))
        return odds
