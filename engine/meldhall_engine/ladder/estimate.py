"""A rating and how sure it is. This is apart from the fit, so that it loads without SciPy."""

from typing import NamedTuple


class Estimate(NamedTuple):
    """The 95% interval for the distance from the anchor is `rating` ± `margin`."""

    rating: float
    margin: float

    @property
    def low(self) -> float:
        return self.rating - self.margin

    @property
    def high(self) -> float:
        return self.rating + self.margin
