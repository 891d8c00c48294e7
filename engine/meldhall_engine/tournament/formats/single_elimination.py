"""A knockout with standard seeding: the best two can meet only in the final."""

from collections.abc import Sequence

from msgspec.structs import replace

from meldhall_engine.tournament.pairing import Lineup, Pairing, Slot, match_id
from meldhall_engine.tournament.state import Tournament


def seed_order(size: int) -> list[int]:
    """Seeds down the first round of a bracket of `size`, a power of two: 1 8 4 5 2 7 3 6."""
    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def first_round(seeded: Sequence[str]) -> list[tuple[Lineup, Lineup]]:
    """Seeds beyond the field are byes, which therefore go to the top seeds."""
    order = seed_order(2 ** (len(seeded) - 1).bit_length())
    lines = [tuple(seeded[seed - 1 : seed]) for seed in order]
    return list(zip(lines[::2], lines[1::2], strict=True))


def draw(tournament: Tournament) -> list[Pairing]:
    stage = tournament.stage
    lines = first_round(stage.seeding)
    last = len(lines).bit_length()
    third = match_id(stage.number, last, 1) if stage.terms.third_place and last > 1 else None
    pairings = []
    for round_ in range(1, last + 1):
        for place, sides in enumerate(lines):
            id_, places = match_id(stage.number, round_, place), (1, len(lines) + 1)
            pairing = Pairing(id_, round_, sides, bracket="final", places=places)
            if round_ < last:
                onward = Slot(match_id(stage.number, round_ + 1, place // 2), place % 2)
                pairing = replace(pairing, bracket="winners", winner_to=onward)
            if third and round_ == last - 1:
                pairing = replace(pairing, loser_to=Slot(third, place), places=(1, 4))
            pairings.append(pairing)
        lines = [(None, None)] * (len(lines) // 2)
    if third:
        pairings.append(Pairing(third, last, (None, None), bracket="third_place", places=(3, 4)))
    return pairings
