"""Half the partnerships keep their tables, and the rest move up one after each round.

The movement goes on unchanged round whoever is missing. Those whom it leaves without opponents
play each other, so that at most one partnership has a bye.
"""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence

from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.seating import (
    anchored_table,
    rounds_so_far,
    seat_round,
    tables_in,
)
from meldhall_engine.tournament.pairing import Pairing

_MOST_USUAL_ROUNDS = 25
# Those who sit North and South, and their opponents.
_Meeting = tuple[str, str]


class _Movement:
    """By table, who stays there and who is visiting. An odd field's last table has no stayers."""

    def __init__(self, first_round: Sequence[_Meeting]) -> None:
        self.stayers: list[str | None] = [stayer for stayer, _ in first_round]
        self.movers = deque(mover for _, mover in first_round)
        self._placed = {entrant for meeting in first_round for entrant in meeting}

    def admit(self, field: Sequence[str]) -> None:
        """Give each newcomer the table that has no stayers, or a new last table to move from."""
        for entrant in field:
            if entrant in self._placed:
                continue
            self._placed.add(entrant)
            if self.stayers and self.stayers[-1] is None:
                self.stayers[-1] = entrant
            else:
                self.stayers.append(None)
                self.movers.append(entrant)

    def meetings(self, field: Sequence[str]) -> list[_Meeting]:
        here = set(field)
        tables = zip(self.stayers, self.movers, strict=True)
        return [(stayer, mover) for stayer, mover in tables if stayer and here >= {stayer, mover}]


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw all the rounds to come. A round that the director rearranged stays so if it can."""
    done = len(stage.rounds)
    fields = [[entrant for match in each for entrant in match.entrants] for each in stage.rounds]
    fields += [stage.field_for(number) for number in range(done + 1, stage.length + 1)]
    planned, homes = _follow_the_movement(stage, fields)
    keep_to = [each for each in stage.keep_to if _still_fits(stage, each)]
    kept = {each[0].round: [(a, b) for (a,), (b,) in tables_in(each)] for each in keep_to}
    numbers = range(done + 1, stage.length + 1)
    met = {frozenset((a, b)) for tables in rounds_so_far(stage) for (a,), (b,) in tables}
    met |= {frozenset(each) for n in numbers for each in kept.get(n, planned[n - 1])}
    byes = Counter(
        e for each in stage.rounds for match in each if match.is_bye for e in match.entrants
    )

    pairings: list[Pairing] = []
    for number in numbers:
        field = fields[number - 1]
        if len(field) < 2:
            break
        meetings = kept.get(number) or _with_the_idle(planned[number - 1], field, homes, met, byes)
        byes.update(set(field).difference(*meetings))
        tables = [((one,), (other,)) for one, other in meetings]
        pairings += seat_round(stage, number, tables, field, keep_to, homes)
    return pairings


def _still_fits(stage: StageToDraw, old: Sequence[Pairing]) -> bool:
    """Whether a round's earlier draw has its present field, and those who cannot move at home."""
    entrants = {entrant for match in old for entrant in match.entrants}
    return entrants == set(stage.field_for(old[0].round)) and all(
        anchored_table(stage.anchors, match.entrants) in (None, match.table) for match in old
    )


def _follow_the_movement(
    stage: StageToDraw, fields: Sequence[Sequence[str]]
) -> tuple[list[list[_Meeting]], dict[str, int]]:
    """Give the movement's meetings in each round, and the table of each partnership that stays."""
    movement = _Movement(_first_round(stage, fields[0]))
    planned = []
    for number, field in enumerate(fields, 1):
        # Whoever had the first bye and then left is no part of the movement.
        stays_on = set(fields[1] if number == 1 and fields[1:] else field)
        movement.admit([entrant for entrant in field if entrant in stays_on])
        planned.append(movement.meetings(field))
        movement.movers.rotate()
    return planned, {stayer: table for table, stayer in enumerate(movement.stayers, 1) if stayer}


def _first_round(stage: StageToDraw, field: Sequence[str]) -> list[_Meeting]:
    """Give each table's stayers and first visitors. Those who cannot move about become stayers."""
    if stage.rounds:
        line = [entrant for table in tables_in(stage.rounds[0]) for (entrant,) in table]
    else:
        line = list(field)
    chairs = range(0, len(line) // 2 * 2, 2)
    for entrant in filter(line.__contains__, stage.anchors):
        here = line.index(entrant)
        # Two stayers who changed places in play would meet each other's old opponents again.
        if stage.rounds and here in chairs:
            continue
        own = 2 * (stage.anchors[entrant] - 1)
        free = (chair for chair in chairs if chair == here or line[chair] not in stage.anchors)
        there = min(free, key=lambda chair: abs(chair - own), default=here)
        line[here], line[there] = line[there], line[here]
    return [(line[chair], line[chair + 1]) for chair in chairs]


def _with_the_idle(
    planned: Sequence[_Meeting],
    field: Sequence[str],
    homes: Mapping[str, int],
    met: set[frozenset[str]],
    byes: Counter[str],
) -> list[_Meeting]:
    """Pair off those who have no opponents, and add their meetings to `met`.

    The bye goes to one who has had fewest. To avoid a rematch, one other table may be split.
    """
    meetings, busy = list(planned), {entrant for meeting in planned for entrant in meeting}
    idle = [entrant for entrant in field if entrant not in busy]
    if len(idle) % 2:
        idle.remove(min(idle, key=byes.__getitem__))
    idle.sort(key=lambda entrant: entrant not in homes)

    def is_new(one: str, other: str) -> bool:
        return frozenset((one, other)) not in met

    while idle:
        one = idle.pop(0)
        other = next((each for each in reversed(idle) if is_new(one, each)), idle[-1])
        idle.remove(other)
        added = [(one, other)]
        if not is_new(one, other):
            # The first way keeps both stayers at their tables.
            ways = [(n, [(north, other), (one, east)]) for n, (north, east) in enumerate(meetings)]
            ways += [(n, [(north, one), (east, other)]) for n, (north, east) in enumerate(meetings)]
            if way := next((each for each in ways if all(is_new(*m) for m in each[1])), None):
                met.discard(frozenset(meetings.pop(way[0])))
                added = way[1]
        meetings += added
        met.update(map(frozenset, added))
    return meetings


def describe(terms: Terms, seats: int) -> Iterator[str]:
    yield "North and South keep their table throughout."
    yield (
        "After each round East and West go to the table with the next higher number,"
        " and from the last table to table 1."
    )
    yield "With an odd number of partnerships, they have a bye after the last table."
    yield "Both directions are ranked together."


FORMAT = Format(
    label="Mitchell",
    summary="Partnerships. Half keep their tables, and the rest move up one.",
    describe=describe,
    draw=draw,
    drawn="ahead",
    usual_rounds=lambda entrants, seats: min((entrants + 1) // 2, _MOST_USUAL_ROUNDS),
    follows_first_round=True,
    rank_by="points",
    bye="own_average",
)
