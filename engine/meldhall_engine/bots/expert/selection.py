"""Choosing among moves with few trials, by successive halving."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil, log2
from typing import TypeVar

Choice = TypeVar("Choice")


def best_by_halving(
    choices: Iterable[Choice], judges: Iterator[Callable[[Choice], float]], trials: int
) -> Choice:
    """Return the best choice. All are tried on the same deals, and each round drops the worse half.

    Each judge values a choice in one deal. A tie goes to the choice listed first.
    """
    totals = dict.fromkeys(choices, 0.0)
    rounds = ceil(log2(len(totals)))
    for _ in range(rounds):
        for _ in range(ceil(trials / rounds / len(totals))):
            judge = next(judges)
            for choice in totals:
                totals[choice] += judge(choice)
        ahead = sorted(totals, key=totals.__getitem__, reverse=True)[: ceil(len(totals) / 2)]
        totals = {choice: total for choice, total in totals.items() if choice in ahead}
    return next(iter(totals))
