"""Schedules that are constructed rather than searched for."""

from collections.abc import Iterator
from itertools import count, cycle, islice

from meldhall_engine.mixing.field import Plan, Row

# First rounds of whist tournaments, found by backtracking. Modulo n (or n - 1, where the last
# player stays put), each difference occurs once between partners and twice between opponents.
WHIST = {
    4: "3 0 2 1",
    5: "4 1 2 3",
    8: "2 4 0 1  6 3 5 7",
    9: "5 7 2 1  3 6 8 4",
    12: "2 10 8 11  7 0 1 3  6 5 9 4",
    13: "6 11 12 3  2 8 4 1  5 7 10 9",
    16: "9 12 7 3  11 2 10 0  5 4 15 8  13 6 1 14",
    17: "11 12 3 5  15 2 4 16  6 13 1 9  14 8 7 10",
    20: "17 15 1 10  2 9 6 3  4 8 14 0  18 7 16 19  11 5 13 12",
    21: "18 2 14 12  20 11 4 10  3 16 1 19  15 8 7 17  9 13 6 5",
    24: "5 10 12 22  9 1 4 20  14 18 15 23  21 19 11 0  2 8 17 3  7 6 13 16",
    25: "18 14 1 19  7 12 2 10  17 4 8 11  6 22 16 15  9 20 21 23  5 24 3 13",
}

# First rounds in which everybody meets everybody once at tables of three, each with the length
# of the rings that its players move round. The last player stays put.
TRIPLES = {
    9: (8, "8 0 4  2 3 5  6 7 1"),
    15: (7, "0 1 3  2 7 9  4 12 13  5 8 11  6 10 14"),
}


def exact_schedule(size: int, seats: int) -> Plan:
    """Return a perfectly balanced full schedule, or no rounds where none is known here."""
    if seats == 3 and size in TRIPLES:
        ring, starter = TRIPLES[size]
        return [_rotated(starter, size, ring, step) for step in range(size // 2)]
    if seats == 3 or size not in WHIST:
        return []
    if size == 9:  # No starter exists modulo 9, so these players move in Z3 x Z3.
        first = [divmod(int(p), 3) for p in WHIST[9].split()]
        steps = [divmod(step, 3) for step in range(9)]
        return [[(x + dx) % 3 * 3 + (y + dy) % 3 for x, y in first] for dx, dy in steps]
    ring = size if size % 2 else size - 1
    return [_rotated(WHIST[size], size, ring, step) for step in range(ring)]


def _rotated(starter: str, size: int, ring: int, step: int) -> Row:
    """Return the first round with each player moved `step` places round their ring."""
    moving = size - size % ring
    return [
        p - p % ring + (p + step) % ring if p < moving else p for p in map(int, starter.split())
    ]


def rounds_with_new_partners(size: int, seated: int) -> Iterator[Row]:
    """Yield endless four-handed rounds that use every partnership before any again.

    They are cut from one long queue of partnerships, in which everybody appears once before anybody
    appears again, and never twice within the length of a round.
    """
    queue = _circles(size) if size % 2 == 0 or seated == size - 1 else _zigzags(size)
    return (list(islice(queue, seated)) for _ in count())


def _circles(size: int) -> Iterator[int]:
    """Yield partners two by two, by the circle method for a round robin."""
    ring = size if size % 2 else size - 1
    for centre in cycle(range(ring)):
        if size > ring:
            yield from (ring, centre)
        for reach in range(1, ring // 2 + 1):
            yield from ((centre + reach) % ring, (centre - reach) % ring)


def _zigzags(size: int) -> Iterator[int]:
    """Yield partners for an odd field, along Walecki's tours.

    Going twice round one tour pairs each player with both neighbours.
    """
    ring = size - 1
    offsets = [(i + 1) // 2 if i % 2 else -i // 2 for i in range(ring)]
    for start in cycle(range(ring)):
        yield from [ring, *((start + offset) % ring for offset in offsets)] * 2
