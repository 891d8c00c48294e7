"""A knockout with standard seeding: the best two can meet only in the final."""

from collections.abc import Sequence

from meldhall_engine.tournament.pairing import Lineup, Pairing, Slot


def seed_order(size: int) -> list[int]:
    """Seeds down the first round of a bracket of `size`, a power of two: 1 8 4 5 2 7 3 6."""
    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def draw(stage: int, seeded: Sequence[str]) -> list[Pairing]:
    """Seeds beyond the field are byes, which therefore go to the top seeds."""
    rounds = (len(seeded) - 1).bit_length()
    lines: list[Lineup] = [tuple(seeded[seed - 1 : seed]) for seed in seed_order(2**rounds)]
    pairings = []
    for round_ in range(1, rounds + 1):
        for place in range(len(lines) // 2):
            onward = Slot(f"s{stage}r{round_ + 1}m{place // 2 + 1}", place % 2)
            pairings.append(
                Pairing(
                    f"s{stage}r{round_}m{place + 1}",
                    round_,
                    (lines[2 * place], lines[2 * place + 1]),
                    onward if round_ < rounds else None,
                )
            )
        lines = [None] * (len(lines) // 2)
    return pairings
