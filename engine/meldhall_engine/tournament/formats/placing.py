"""Seeding a knockout so that those who came from one group meet as late as they can."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from meldhall_engine.tournament.formats.matching import best_matching
from meldhall_engine.tournament.formats.single_elimination import seed_order


def part_groups(
    seeding: Sequence[str], groups: Mapping[str, int], places: Mapping[str, int]
) -> list[str]:
    """Seeds are exchanged only among those who took the same place in their groups."""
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
