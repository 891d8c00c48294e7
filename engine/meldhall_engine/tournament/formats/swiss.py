"""Each round is the best matching of the whole field.

Its costs, each outweighing all that follow: a rematch; two who cannot leave their tables; a bye for
any but the lowest; a gap in score; and anything but the top half of a score against the bottom.
"""

from collections import Counter
from itertools import groupby

from meldhall_engine.tournament.formats.matching import Edge, best_matching
from meldhall_engine.tournament.formats.seating import rounds_so_far, seat_round
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.standings import main_score, stage_standings
from meldhall_engine.tournament.state import Tournament


def draw(tournament: Tournament) -> list[Pairing]:
    order, edges = weighted_pairs(tournament)
    pairs = best_matching(len(order) + len(order) % 2, edges)
    tables = [((order[a],), (order[b],)) for a, b in pairs if b < len(order)]
    return seat_round(tournament, len(tournament.stage.rounds) + 1, tables, order)


def weighted_pairs(tournament: Tournament) -> tuple[list[str], list[Edge]]:
    """The field, best first, and a weight for each pair of places. One place more is the bye."""
    stage = tournament.stage
    rows = [r for r in stage_standings(tournament, stage) if not tournament.is_away(r.entrant)]
    size, order = len(rows), [row.entrant for row in rows]
    scores = [len(list(level)) for _, level in groupby(main_score(stage, row) for row in rows)]
    level = [number for number, tied in enumerate(scores) for _ in range(tied)]

    gap = size**2
    bye = gap * size * len(scores) ** 2
    anchors = bye * size
    rematch = anchors * size
    costs: Counter[tuple[int, int]] = Counter()
    place = {entrant: number for number, entrant in enumerate(order)}
    for (one,), (other,) in (table for tables in rounds_so_far(tournament) for table in tables):
        if one in place and other in place:
            costs[min(place[one], place[other]), max(place[one], place[other])] += 1
    costs = Counter({pair: rematch * times**2 for pair, times in costs.items()})
    anchored = sorted(place[entrant] for entrant in tournament.anchors if entrant in place)
    costs.update({(a, b): anchors for a in anchored for b in anchored if a < b})

    top = max(costs.values(), default=0) + anchors
    edges: list[Edge] = []
    for a in range(size):
        own, half = level[a], scores[level[a]] // 2
        edges += [
            (
                a,
                b,
                top
                - (abs(b - a - half) if level[b] == own else gap * (level[b] - own) ** 2 + b - a)
                - costs.get((a, b), 0),
            )
            for b in range(a + 1, size)
        ]
    if size % 2:
        fewest = min(row.byes for row in rows)
        due = [number for number, row in enumerate(rows) if row.byes == fewest]
        edges += [(number, size, top - bye * (size - 1 - number)) for number in due]
    return order, edges
