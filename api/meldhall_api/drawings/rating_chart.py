"""A rating game by game, with a band for its doubt. The page's style sheet gives the colours."""

from collections.abc import Sequence
from math import ceil, floor

from meldhall_service.ratings.history import RatingChange

_WIDTH, _HEIGHT = 640, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 66, 626, 14, 222
_STEPS = (10, 25, 50, 100, 250, 500, 1000)


def draw(changes: Sequence[RatingChange]) -> str:
    """Draw a rating's history as SVG, from at least one change, oldest first."""
    first, last = changes[0], changes[-1]
    ratings = [first.before, *(change.rating for change in changes)]
    doubts = [change.deviation or 0 for change in (first, *changes)]
    highs = [rating + doubt for rating, doubt in zip(ratings, doubts, strict=True)]
    lows = [rating - doubt for rating, doubt in zip(ratings, doubts, strict=True)]
    ticks = _axis_ticks(min(lows), max(highs))

    def y(rating: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    def points(values: list[float]) -> list[str]:
        across = (_RIGHT - _LEFT) / len(changes)
        return [f"{_LEFT + across * game:.1f},{y(value)}" for game, value in enumerate(values)]

    grid = "".join(
        f'<path class="grid" d="M{_LEFT} {y(tick)}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 8}" y="{y(tick)}" dy=".35em" text-anchor="end">{tick}</text>'
        for tick in ticks
    )
    band = " ".join((*points(highs), *reversed(points(lows))))
    start = "Start" if first.games == 1 else f"Game {first.games - 1}"
    words = f"The rating went from {first.before:.0f} to {last.rating:.0f} by game {last.games}."
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{words}">'
        f'<polygon class="band" points="{band}"/>{grid}'
        f'<polyline class="line" points="{" ".join(points(ratings))}"/>'
        f'<circle class="now" cx="{_RIGHT}" cy="{y(last.rating)}" r="6"/>'
        f'<text x="{_LEFT}" y="{_HEIGHT - 8}">{start}</text>'
        f'<text x="{_RIGHT}" y="{_HEIGHT - 8}" text-anchor="end">Game {last.games}</text></svg>'
    )


def _axis_ticks(low: float, high: float) -> range:
    step = next((step for step in _STEPS if high - low <= 4 * step), _STEPS[-1])
    bottom = floor(low / step) * step
    return range(bottom, max(ceil(high / step) * step, bottom + step) + 1, step)
