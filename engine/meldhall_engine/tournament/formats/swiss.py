"""Each round is the best matching of the whole field.

Its costs, each outweighing all that follow: a rematch; two who cannot leave their tables; a bye for
any but the lowest; a gap in score; and anything but the top half of a score against the bottom.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain, combinations, groupby, pairwise, repeat

from meldhall_engine.core.matching import Edge, best_matching
from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.seating import rounds_so_far, seat_round
from meldhall_engine.tournament.pairing import Pairing


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw the next round."""
    order, edges = weighted_pairs(stage)
    pairs = best_matching(len(order) + len(order) % 2, edges)
    tables = [((order[a],), (order[b],)) for a, b in pairs if b < len(order)]
    if stage.hide_standings:
        # Otherwise the leaders would be at table 1, with the better of them North and South.
        seeds = {(entrant,): seed for seed, entrant in enumerate(stage.seeding)}
        seated = sorted(sorted((seeds[side], side) for side in table) for table in tables)
        tables = [(first, second) for (_, first), (_, second) in seated]
    return seat_round(stage, len(stage.rounds) + 1, tables, order)


def weighted_pairs(stage: StageToDraw) -> tuple[list[str], Iterator[Edge]]:
    """Give the field, best first, and a weight for each pair of places. One more is the bye."""
    field = set(stage.field_for(len(stage.rounds) + 1))
    rows = [row for row in stage.standings() if row.entrant in field]
    size, order = len(rows), [row.entrant for row in rows]
    levels = [len(list(tied)) for _, tied in groupby(row.score for row in rows)]

    gap = size**2
    bye = gap * size * len(levels) ** 2
    anchors = bye * size
    rematch = anchors * size
    place = {entrant: number for number, entrant in enumerate(order)}
    costs = Counter({pair: rematch * n**2 for pair, n in _meetings(stage, place).items()})
    anchored = sorted(place[entrant] for entrant in stage.anchors if entrant in place)
    costs.update(dict.fromkeys(combinations(anchored, 2), anchors))

    top = max(costs.values(), default=0) + anchors
    weights = list(_by_closeness(levels, top, gap))
    for (a, b), cost in costs.items():
        weights[a][b - a - 1] -= cost
    if size % 2:
        fewest = min(row.byes for row in rows)
        for a, row in enumerate(rows):
            if row.byes == fewest:
                weights[a].append(top - bye * (size - 1 - a))
    places = list(range(size + 1))
    return order, chain.from_iterable(
        zip(repeat(a), places[a + 1 :], below, strict=False) for a, below in enumerate(weights)
    )


def _meetings(stage: StageToDraw, place: dict[str, int]) -> Counter[tuple[int, int]]:
    """Count how often each two entrants have met, by their places in the order."""
    return Counter(
        (min(place[one], place[other]), max(place[one], place[other]))
        for tables in rounds_so_far(stage)
        for (one,), (other,) in tables
        if one in place and other in place
    )


def _by_closeness(levels: list[int], top: int, gap: int) -> Iterator[list[int]]:
    """Weigh each place with each place below it. `levels` has how many are on each score.

    A weight depends only on how far apart two are, in places and in levels. Half a million of
    them are cut from a few lists, since working each one out takes longer than the matching.
    """
    size, start = sum(levels), 0
    ends = list(accumulate(levels))
    across = [
        list(range(top - gap * down**2, top - gap * down**2 - size, -1))
        for down in range(1, len(levels))
    ]
    for level, end in enumerate(ends):
        within = [top - abs(apart - levels[level] // 2) for apart in range(levels[level])]
        lower = list(zip(across, pairwise(ends[level:]), strict=False))
        for a in range(start, end):
            below = within[1 : end - a]
            for weights, (first, last) in lower:
                below += weights[first - a : last - a]
            yield below
        start = end


def describe(terms: Terms, seats: int) -> Iterator[str]:
    """Say how a Swiss stage is run, for the rules sheet."""
    yield "Each round you meet a side with a score like yours, and if possible a new one."


FORMAT = Format(
    label="Swiss",
    summary="Partnerships. Each round, they meet others who are doing as well.",
    describe=describe,
    draw=draw,
    drawn="by_results",
    usual_rounds=lambda entrants, seats: (entrants - 1).bit_length(),
    tie_breaks=("head_to_head", "point_difference"),
    bye="win",
)
