"""How often the screen would flag pairs, each made of hands drawn at random from those played."""

from collections.abc import Sequence
from math import log
from random import Random

import numpy as np
from numpy.typing import NDArray

from meldhall_engine.screen.peeking import PeekingTest
from meldhall_engine.screen.sequential_testing import FLAG_THRESHOLD
from meldhall_engine.screen.thrown_games import evidence_of_throwing

Fits = Sequence[Sequence[float]]

_AT_ONCE = 200


def growths(hands: Fits, share: float = 1.0) -> NDArray[np.float32]:
    """Return what each hand adds to the logarithm of each purse, by the screen's own bets."""
    rows = []
    for fits in hands:
        test = PeekingTest(share)
        test.add(fits)
        rows.append([each for one in test.tests.values() for each in one.logs])
    return np.array(rows, dtype=np.float32)


def strengths(growth: NDArray[np.float32], hands: int, pairs: int) -> NDArray[np.float64]:
    """Return each pair's highest strength, if the screen is consulted after every hand."""
    rng, highest = np.random.default_rng(hands), []
    for _ in range(0, pairs, _AT_ONCE):
        logs = growth[rng.integers(len(growth), size=(_AT_ONCE, hands))].cumsum(axis=1)
        highest.append(np.exp(logs.clip(-30, 30)).mean(axis=2).max(axis=1))
    return np.asarray(np.log(np.concatenate(highest)) / FLAG_THRESHOLD, dtype=np.float64)


def flagged_at(growth: NDArray[np.float32], hands: int, pairs: int = 2000) -> float:
    """Return the share of pairs that are flagged, if the screen is consulted once, at the end."""
    times = np.random.default_rng(hands).multinomial(hands, [1 / len(growth)] * len(growth), pairs)
    logs = np.logaddexp.reduce(times @ growth.astype(float), axis=1) - log(growth.shape[1])
    return float((logs >= FLAG_THRESHOLD).mean())


def flagged_for_throwing(
    usual: Sequence[float], against_one: Sequence[float], hands: int, players: int
) -> float:
    """Return the share flagged, of players who meet one opponent in every other game of 8 hands."""
    rng, flagged = Random(hands), 0
    against = [place for place in range(2 * hands + 8) if place // 8 % 2][:hands]
    for _ in range(players):
        shares = rng.choices(usual, k=2 * hands + 16)
        for place in against:
            shares[place] = rng.choice(against_one)
        flagged += evidence_of_throwing(shares, against) >= 1
    return flagged / players
