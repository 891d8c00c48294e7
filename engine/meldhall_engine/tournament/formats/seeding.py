"""Placing seeded entrants in groups and in brackets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from meldhall_engine.core.matching import best_matching
from meldhall_engine.tournament.pairing import Lineup


def deal_into_groups(seeding: Sequence[str], groups: int) -> dict[str, int]:
    """Give each entrant a group, there and back again (1 2 3 3 2 1), so that all are as strong."""
    groups = min(groups, len(seeding) // 2)
    snake = [*range(1, groups + 1), *range(groups, 0, -1)]
    return {entrant: snake[place % len(snake)] for place, entrant in enumerate(seeding)}


def seed_order(size: int) -> list[int]:
    """List the seeds down the first round of a bracket, whose size is a power of two: 1 4 2 3."""
    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def first_round(seeded: Sequence[str]) -> list[tuple[Lineup, Lineup]]:
    """Pair a bracket's first round. Seeds beyond the field are byes, so the top seeds get them."""
    order = seed_order(2 ** (len(seeded) - 1).bit_length())
    lines = [tuple(seeded[seed - 1 : seed]) for seed in order]
    return list(zip(lines[::2], lines[1::2], strict=True))


def keep_groups_apart(
    seeding: Sequence[str], groups: Mapping[str, int], places: Mapping[str, int]
) -> list[str]:
    """Reseed a knockout so that those who came from one group meet as late as they can.

    Seeds are exchanged only among those who took the same place in their groups.
    """
    rounds = (len(seeding) - 1).bit_length()
    line_of = {seed: line for line, seed in enumerate(seed_order(2**rounds))}
    lines_taken: dict[int, list[int]] = defaultdict(list)
    parted: list[str] = []
    for _, level in groupby(seeding, key=places.__getitem__):
        tier = list(level)
        size = len(tier)
        lines = [line_of[len(parted) + n] for n in range(1, size + 1)]
        # Two lines meet in the round of their highest differing bit. Meeting a round sooner
        # costs eight times as much, and any of that outweighs moving from one's own seed.
        costs = {
            (own, size + seed): (own - seed) ** 2
            + size**3 * sum(8 ** (rounds - (line ^ mate).bit_length()) for mate in mates)
            for own, mates in enumerate(lines_taken[groups[entrant]] for entrant in tier)
            for seed, line in enumerate(lines)
        }
        dearest = max(costs.values())
        edges = ((own, seed, dearest + 1 - cost) for (own, seed), cost in costs.items())
        for own, seed in sorted(best_matching(2 * size, edges), key=lambda pair: pair[1]):
            parted.append(tier[own])
            lines_taken[groups[tier[own]]].append(lines[seed - size])
    return parted
