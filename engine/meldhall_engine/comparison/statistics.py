"""The statistics of mirrored games. Games that share their deals are one observation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean

from meldhall_engine.comparison.mirror import A, B, GameOutcome

Interval = tuple[float, float]

_RISK = 0.05
# The sequential test expects a difference of about 1/sqrt(10) of one observation's deviation.
_PRIOR_PRECISION = 10


@dataclass
class PointsTally:
    """Points over hands, in sets. Intervals are 95%, and None while there are too few sets.

    A `sequential` tally's intervals are wider, and hold however often they are looked at.
    """

    sequential: bool = False
    sets: int = 0
    hands: int = 0
    _margin: float = 0
    _margin_squared: float = 0
    _margin_by_hands: float = 0
    _hands_squared: float = 0

    def add_points(self, hands: int, margin: float) -> None:
        self.sets += 1
        self.hands += hands
        self._margin += margin
        self._margin_squared += margin**2
        self._margin_by_hands += margin * hands
        self._hands_squared += hands**2

    @property
    def points_per_hand(self) -> float:
        return self._margin / self.hands

    @property
    def points_deviation(self) -> float:
        """One observation's deviation, by the delta method, since games differ in length."""
        rate = self.points_per_hand
        squares = self._margin_squared - 2 * rate * self._margin_by_hands
        squares += rate**2 * self._hands_squared
        return sqrt(max(squares, 0) / self.sets) / (self.hands / self.sets)

    @property
    def points_interval(self) -> Interval | None:
        if (reach := self._radius(self.sets)) is None:
            return None
        radius = reach * self.points_deviation
        return self.points_per_hand - radius, self.points_per_hand + radius

    def _radius(self, count: int) -> float | None:
        """Return an interval's radius, in deviations of one observation."""
        if count < 2:
            return None
        if not self.sequential:
            from scipy.special import stdtrit

            return float(stdtrit(count - 1, 1 - _RISK / 2)) / sqrt(count - 1)
        # The t-test's likelihood ratio, mixed over a normal effect size, is a martingale, so the
        # chance that it ever reaches 1 / _RISK is _RISK. This is the mean at which it does.
        total = count + _PRIOR_PRECISION
        share = (_RISK**2 * _PRIOR_PRECISION / total) ** (1 / count)
        room = total * share - _PRIOR_PRECISION
        return sqrt(total * (1 - share) / room) if room > 0 else None


@dataclass
class MatchStatistics(PointsTally):
    """A match's points and wins, from A's side."""

    games: int = 0
    _won: float = 0
    _won_squared: float = 0
    _each_set: list[tuple[int, float]] = field(default_factory=list)

    def add(self, mirrored: Sequence[GameOutcome]) -> None:
        """Count one set of games that shared their deals."""
        points = sum(game.hands for game in mirrored), sum(game.margin for game in mirrored)
        won = fmean(game.won for game in mirrored)
        self.add_points(*points)
        self._each_set.append(points)
        self.games += len(mirrored)
        self._won += won
        self._won_squared += won**2

    @property
    def win_rate(self) -> float:
        return self._won / self.sets

    @property
    def win_rate_interval(self) -> Interval | None:
        """The win rate's interval, with two wins and two losses added (Agresti and Coull).

        Without them a clean sweep would have none.
        """
        count = self.sets + 4
        if (reach := self._radius(count)) is None:
            return None
        rate = (self._won + 2) / count
        radius = reach * sqrt((self._won_squared + 2) / count - rate**2)
        return max(0, min(rate - radius, self.win_rate)), min(1, max(rate + radius, self.win_rate))

    @property
    def stronger(self) -> int | None:
        """The bot that scores more, once the interval leaves out zero."""
        low, high = self.points_interval or (0, 0)
        return A if low > 0 else B if high < 0 else None

    def lead_over(self, other: "MatchStatistics") -> PointsTally:
        """Compare with a match on the same deals, set by set, so that their luck cancels too."""
        lead = PointsTally(self.sequential)
        for ours, theirs in zip(self._pulls(), other._pulls(), strict=True):
            lead.add_points(1, ours - theirs)
        return lead

    def _pulls(self) -> list[float]:
        """For each set, a figure whose mean is the points a hand, and whose spread is its error."""
        rate, usual = self.points_per_hand, self.hands / self.sets
        return [rate + (margin - rate * hands) / usual for hands, margin in self._each_set]
