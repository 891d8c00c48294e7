"""Choosing among moves with few trials, by successive halving."""

from collections.abc import Callable, Iterator, Mapping
from math import ceil, log2
from typing import TypeVar

Choice = TypeVar("Choice")

# A choice that has been the best in each of this many deals needs no more trials.
_CONVINCING = 12


def best_by_halving(
    head_starts: Mapping[Choice, float], judges: Iterator[Callable[[Choice], float]], trials: int
) -> Choice:
    """Return the best choice. All are tried on the same deals, and each round drops the worse half.

    Each judge values a choice in one deal, and adds that to its head start, which keeps a few lucky
    deals from overturning what is known. A tie goes to the choice listed first.
    """
    totals = dict(head_starts)
    rounds = ceil(log2(len(totals)))
    unbeaten, deals = set(totals), 0
    for _ in range(rounds):
        for _ in range(ceil(trials / rounds / len(totals))):
            judge, deals = next(judges), deals + 1
            values = {choice: judge(choice) for choice in totals}
            most = max(values.values())
            for choice, value in values.items():
                totals[choice] += value
                if value < most:
                    unbeaten.discard(choice)
            leader = max(totals, key=totals.__getitem__)
            if deals >= _CONVINCING and leader in unbeaten:
                return leader
        ahead = sorted(totals, key=totals.__getitem__, reverse=True)[: ceil(len(totals) / 2)]
        totals = {choice: total for choice, total in totals.items() if choice in ahead}
    return next(iter(totals))
