"""The test of whether a player plays worse against one opponent than against the rest.

Waste is judged from the seat's own view, so luck has no part in it. A weak player wastes as much
against everybody. Each hand is set against the nearest unused hand with somebody else, once before
it and once after, and both comparisons must agree: a player who has got better or worse fails one.
"""

from collections.abc import Iterator, Sequence

from meldhall_engine.screen.calibration import WASTE_ALLOWED, WASTE_LIMIT
from meldhall_engine.screen.sequential_testing import SequentialTest, combined_evidence


def evidence_of_throwing(shares: Sequence[float], against: Sequence[int]) -> float:
    """Return the evidence that a player wastes more against one opponent. It is a flag from 1.

    `shares` is each hand's share wasted, in order of play, and `against` places among them.
    """
    last = len(shares) - 1
    backwards = [last - place for place in reversed(against)]
    earlier, later = (
        SequentialTest(WASTE_ALLOWED, WASTE_LIMIT),
        SequentialTest(WASTE_ALLOWED, WASTE_LIMIT),
    )
    for place, other in _with_earlier_others(against):
        earlier.bet_on(shares[place] - shares[other])
    for place, other in _with_earlier_others(backwards):
        later.bet_on(shares[last - place] - shares[last - other])
    return min(combined_evidence([earlier]), combined_evidence([later]))


def _with_earlier_others(places: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Pair each place with the nearest before it that is neither among them nor yet paired."""
    unused: list[range] = []
    start = 0
    for place in places:
        if place > start:
            unused.append(range(start, place))
        start = place + 1
        if unused:
            nearest = unused.pop()
            yield place, nearest[-1]
            if len(nearest) > 1:
                unused.append(nearest[:-1])
