"""What every benchmark shares."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
    key: str
    what: str
    value: float
    yardstick: str
    yardstick_value: float
    unit: str = "a second"


def best_rates(*runs: Callable[[], int], rounds: int = 5) -> list[float]:
    """Things a second for each run. They take turns, so that noise falls on all of them alike."""
    rates = [0.0] * len(runs)
    for _ in range(rounds):
        for place, run in enumerate(runs):
            began = time.perf_counter()
            rates[place] = max(rates[place], run() / (time.perf_counter() - began))
    return rates
