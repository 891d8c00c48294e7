"""Everybody meets everybody in their group, once or twice."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import combinations, zip_longest

from meldhall_engine.core.matching import best_matching
from meldhall_engine.mixing import Table
from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.seating import (
    has_kept_to_schedule,
    rounds_so_far,
    seat_round,
    tables_in,
)
from meldhall_engine.tournament.pairing import Pairing

_Rounds = list[list[Table]]


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw the meetings still owed. An earlier draw of them stands if it costs no extra round."""
    played = rounds_so_far(stage)
    groups: dict[int | None, list[str]] = defaultdict(list)
    for entrant in stage.seeding:
        groups[stage.groups.get(entrant)].append(entrant)
    # An earlier draw may have somebody who has since been removed.
    entered = {(entrant,) for entrant in stage.seeding}
    old = [list(filter(entered.issuperset, tables_in(each))) for each in stage.keep_to]
    # The rounds before a latecomer's first may have been played on paper.
    fixed = max([0, *(first - 1 - len(played) for first in stage.arriving.values())])
    schedules = [
        _remaining_rounds(group, stage.terms.cycles, played, old, fixed)
        for group in groups.values()
    ]

    pairings = []
    rounds = list(enumerate(zip_longest(*schedules), len(played) + 1))
    for number, by_group in rounds[: stage.terms.rounds and stage.terms.rounds - len(played)]:
        playing = [(g, each) for g, each in zip(groups.values(), by_group, strict=True) if each]
        tables = [table for _, each in playing for table in each]
        here = (e for g, _ in playing for e in g if stage.arriving.get(e, 0) <= number)
        pairings += seat_round(stage, number, tables, here, stage.keep_to)
    return pairings


def _remaining_rounds(
    group: list[str], cycles: int, played: _Rounds, old: _Rounds, fixed: int
) -> _Rounds:
    """Schedule a group's rounds to come, leaving the first `fixed` of the `old` as they are."""
    members = set(group)
    own = [[table for table in tables if table[0][0] in members] for tables in (*played, *old)]
    settled, old = own[: len(played) + fixed], own[len(played) + fixed :]
    there = _circle_schedule(group)
    fresh = there + [[table[::-1] for table in tables] for tables in there] * (cycles - 1)
    on_course = has_kept_to_schedule(fresh, settled)
    rest = fresh[len(settled) :] if on_course else _catch_up_rounds(group, cycles, settled)
    if old and old != rest:
        rest = min(_catch_up_rounds(group, cycles, settled, old), rest, key=len)
    return settled[len(played) :] + rest


def _circle_schedule(group: list[str]) -> _Rounds:
    """Schedule by the circle method: the top seed stays put, and meets the second seed last."""
    first, *ring = [*group, *[""] * (len(group) % 2)]
    rounds = []
    for _ in ring:
        line = [first, *ring]
        pairs = zip(line[: len(line) // 2], reversed(line), strict=False)
        tables: list[Table] = [((one,), (other,)) for one, other in pairs if one and other]
        rounds.append(tables)
        ring = [ring[-1], *ring[:-1]]
    return rounds


def _catch_up_rounds(
    group: list[str], cycles: int, played: _Rounds, keep_to: Sequence[Sequence[Table]] = ()
) -> _Rounds:
    """Schedule the meetings owed after a late entry or a swap, first for those who owe the most.

    Those in `keep_to` stay in their rounds, and the rest are fitted around them.
    """
    place = {entrant: number for number, entrant in enumerate(group)}
    owed = Counter(dict.fromkeys(combinations(range(len(group)), 2), cycles))

    def strike_off(table: Table) -> bool:
        a, b = sorted(place[side[0]] for side in table)
        owed[a, b] -= 1
        return owed[a, b] >= 0

    for table in (table for tables in played for table in tables):
        strike_off(table)
    kept = deque(list(filter(strike_off, tables)) for tables in keep_to)
    rounds: _Rounds = []
    while (owed := +owed) or kept:
        tables = kept.popleft() if kept else []
        busy = {place[side[0]] for table in tables for side in table}
        left = Counter(entrant for pair in owed.elements() for entrant in pair)
        edges = (
            (a, b, cycles * (left[a] + left[b]) + times)
            for (a, b), times in owed.items()
            if a not in busy and b not in busy
        )
        pairs = best_matching(len(group), edges)
        owed.subtract(pairs)
        rounds.append([*tables, *(((group[a],), (group[b],)) for a, b in pairs)])
    return list(filter(None, rounds))


def describe(terms: Terms, seats: int) -> Iterator[str]:
    """Say how a round robin is run, for the rules sheet."""
    among = f" in its group, of which there are {terms.groups}" * (terms.groups > 1)
    times = "twice" if terms.cycles == 2 else "once"
    verb = "is drawn to meet" if terms.rounds else "meets"
    yield f"Each partnership {verb} every other{among}, {times}."


FORMAT = Format(
    label="Round robin",
    summary="Partnerships. Each plays every other.",
    describe=describe,
    draw=draw,
    drawn="ahead",
    all_play_all=True,
    largest_group=128,
    options=("cycles", "groups"),
    tie_breaks=("head_to_head", "point_difference"),
)
