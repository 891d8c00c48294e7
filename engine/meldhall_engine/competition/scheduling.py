"""Choosing which of a final's bouts begin now, and which are forfeited."""

import heapq
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from meldhall_engine.competition.final import Pair


class PairProgress(NamedTuple):
    """How many bouts a pair has been dealt, and how many are still to deal."""

    dealt: int
    owed: int


class Bout(NamedTuple):
    """A bout to deal. If anybody is `absent`, it is a walkover, and they lose it."""

    pair: Pair
    number: int
    absent: tuple[str, ...]


def next_bouts(
    progress: Mapping[Pair, PairProgress], room: Mapping[str, int], out_of_grace: Set[str]
) -> Iterator[Bout]:
    """Yield bouts, first for the pairs with most still to play, so that the table fills evenly.

    `room` has each finalist that is here, with how many more bouts it takes. A pair waits for one
    that is neither here nor out of grace, so that nobody wins by a walkover while away.
    """
    room = dict(room)
    queue = [
        (-owed, pair, dealt)
        for pair, (dealt, owed) in progress.items()
        if owed > 0 and all(id_ in room or id_ in out_of_grace for id_ in pair)
    ]
    heapq.heapify(queue)
    while queue:
        minus_owed, pair, number = heapq.heappop(queue)
        absent = tuple(id_ for id_ in pair if id_ in out_of_grace)
        if not absent:
            if min(room[id_] for id_ in pair) <= 0:
                continue
            for id_ in pair:
                room[id_] -= 1
        yield Bout(pair, number, absent)
        if minus_owed < -1:
            heapq.heappush(queue, (minus_owed + 1, pair, number + 1))
