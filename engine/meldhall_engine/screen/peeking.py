"""The test of whether some hands' fits are more than honest inference explains."""

from collections.abc import Sequence
from math import sqrt

from meldhall_engine.screen.calibration import BASELINES, KINDS
from meldhall_engine.screen.report_lines import Fit
from meldhall_engine.screen.sequential_testing import SequentialTest, combined_evidence


class PeekingTest:
    """Tests the fits of a partnership or a player, for each kind of decision and all together.

    One seat of two has half a `share`.
    """

    def __init__(self, share: float = 1.0) -> None:
        self._share = share
        self.tests = {
            kind: SequentialTest(share * mark.allowed, mark.limit)
            for kind, mark in BASELINES.items()
        }

    def add(self, fits: Sequence[float], measured: bool = True) -> None:
        """Take in one hand. Only the evidence of its calls holds under rules not `measured`."""
        scores = dict(zip(KINDS, fits, strict=True), together=sum(fits))
        for kind in scores if measured else ["calls"]:
            self.tests[kind].bet_on(scores[kind])

    @property
    def strength(self) -> float:
        return combined_evidence(list(self.tests.values()))

    def fits(self) -> dict[str, Fit]:
        return {kind: self._fit(kind) for kind, test in self.tests.items() if test.count}

    def _fit(self, kind: str) -> Fit:
        test, mark = self.tests[kind], BASELINES[kind]
        honest, error = self._share * mark.honest, mark.spread * sqrt(self._share / test.count)
        beyond = (test.average - honest) / error
        return Fit(round(test.average, 3), round(honest, 3), round(beyond, 1))
