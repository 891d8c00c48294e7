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
    """Things a CPU second for each run. They take turns, so that noise falls on all alike."""
    rates = [0.0] * len(runs)
    for _ in range(rounds):
        for place, run in enumerate(runs):
            began = time.process_time()
            rates[place] = max(rates[place], run() / (time.process_time() - began))
    return rates
