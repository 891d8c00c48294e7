"""The test of whether some hands' fits are more than honest inference explains."""

from collections.abc import Sequence
from math import sqrt

from meldhall_engine.screen.betting import Purses, strength_of
from meldhall_engine.screen.calibration import BENCHMARKS, KINDS
from meldhall_engine.screen.lines import Fit


class PeekingTest:
    """It bets on each kind of decision, and on all together. One seat of two has half a `share`."""

    def __init__(self, share: float = 1.0) -> None:
        self._share = share
        self.purses = {
            kind: Purses(share * mark.allowed, mark.limit) for kind, mark in BENCHMARKS.items()
        }

    def add(self, fits: Sequence[float], measured: bool = True) -> None:
        """Take in one hand. Only the evidence of its calls holds under rules not `measured`."""
        scores = dict(zip(KINDS, fits, strict=True), together=sum(fits))
        for kind in scores if measured else ["calls"]:
            self.purses[kind].bet_on(scores[kind])

    @property
    def strength(self) -> float:
        return strength_of(list(self.purses.values()))

    def fits(self) -> dict[str, Fit]:
        return {kind: self._fit(kind) for kind, purses in self.purses.items() if purses.count}

    def _fit(self, kind: str) -> Fit:
        purses, mark = self.purses[kind], BENCHMARKS[kind]
        honest, error = self._share * mark.honest, mark.spread * sqrt(self._share / purses.count)
        beyond = (purses.average - honest) / error
        return Fit(round(purses.average, 3), round(honest, 3), round(beyond, 1))
