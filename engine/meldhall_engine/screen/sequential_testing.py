"""A test of whether scores average too high, which may be consulted as often as one likes.

If scores average no more than is allowed, no way of betting on them gains on average. Then the
chance that a stake ever grows a thousandfold is at most 1 in 1,000 (Ville's inequality).
"""

from collections.abc import Sequence
from math import exp, log, log1p

FLAG_THRESHOLD = log(1000)
# Shares of the purse to risk each time. Large bets catch a blatant cheat soon, and small a sly one.
_BETS = (0.95, 0.7, 0.35, 0.1)


class SequentialTest:
    """Gathers evidence that scores average more than `allowed`, by betting that they do.

    It keeps one purse for each size of bet. The order of the scores does not matter.
    """

    __slots__ = ("_allowed", "_limit", "count", "logs", "total")

    def __init__(self, allowed: float, limit: float) -> None:
        self._allowed, self._limit = allowed, limit
        self.logs = [0.0] * len(_BETS)
        self.count, self.total = 0, 0.0

    def bet_on(self, score: float) -> None:
        score = max(-self._limit, min(self._limit, score))
        payout = (score - self._allowed) / (self._limit + self._allowed)
        self.logs = [was + log1p(bet * payout) for was, bet in zip(self.logs, _BETS, strict=True)]
        self.count += 1
        self.total += score

    @property
    def average(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def growth(self) -> float:
        """The logarithm of the average purse, where each began with 1."""
        return _log_of_mean(self.logs)


def combined_evidence(tests: Sequence[SequentialTest]) -> float:
    """Return these tests' combined evidence: 0 for none, and 1 or more for a flag."""
    return max(0.0, _log_of_mean([test.growth for test in tests]) / FLAG_THRESHOLD)


def _log_of_mean(logs: Sequence[float]) -> float:
    most = max(logs)
    return most + log(sum(exp(each - most) for each in logs) / len(logs))
