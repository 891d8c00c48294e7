"""Fitting a schedule that people already hold to a changed field, by moving as few as will do.

An empty chair goes to somebody who would have sat out. Anybody else is moved only to keep the
games even, or to spare a partnership from being repeated.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from meldhall_engine.mixing.scheduler import Table, tables_of

# The most players or chairs that are weighed for one move, so that a large field costs no more.
REACH = 48
_EMPTY = ""


class PlannedRound(NamedTuple):
    """A round's tables, the players that it was planned for, and those who will be there."""

    tables: Sequence[Table]
    planned_for: Collection[str]
    field: Sequence[str]


def repair_schedule(
    rounds: Sequence[PlannedRound],
    *,
    seats: int = 4,
    tables: int | None = None,
    played: Sequence[Sequence[Table]] = (),
    apart: Collection[str] = (),
) -> list[list[Table]]:
    """Fit each planned round to its field, moving as few players as will do.

    A round whose field is the one that it was planned for stays exactly as it is.
    """
    fields = {
        number: each.field
        for number, each in enumerate(rounds, len(played))
        if set(each.field) != set(each.planned_for)
    }
    if not fields:
        return [list(each.tables) for each in rounds]
    plan = _EditablePlan(seats, [*played, *(each.tables for each in rounds)], apart)
    for number, field in fields.items():
        plan.resize(number, set(field), min(len(field) // seats, tables or len(field)))
    for number, field in fields.items():
        plan.fill(number, field)
    # Somebody who leaves early has fewer games for that reason, and is owed none.
    staying = set(rounds[-1].field)
    while sum(plan.even_out(n, [p for p in f if p in staying]) for n, f in fields.items()):
        pass
    for number in fields if seats == 4 else ():
        plan.part_repeats(number)
    return [tables_of(row, seats) for row in plan.rows[len(played) :]]


class _EditablePlan:
    """A schedule whose chairs can be changed, with counts of who has played and met.

    Each round is a row of chairs, table after table, with partners next to each other.
    """

    def __init__(
        self, seats: int, rounds: Sequence[Sequence[Table]], apart: Collection[str]
    ) -> None:
        self.seats, self.apart = seats, set(apart)
        self.games: Counter[str] = Counter()
        self.partnered: Counter[frozenset[str]] = Counter()
        self.met: Counter[frozenset[str]] = Counter()
        self.rows = [[_EMPTY] * seats * len(tables) for tables in rounds]
        self.playing: list[set[str]] = [set() for _ in rounds]
        for number, tables in enumerate(rounds):
            for chair, player in enumerate(p for table in tables for side in table for p in side):
                self.seat(number, chair, player)
        self.sides_before = [set(map(frozenset, chain(*tables))) for tables in rounds]

    def table_of(self, chair: int) -> range:
        first = chair - chair % self.seats
        return range(first, first + self.seats)

    def others(self, number: int, chair: int) -> list[str]:
        row = self.rows[number]
        return [row[each] for each in self.table_of(chair) if each != chair and row[each]]

    def seat(self, number: int, chair: int, player: str) -> None:
        """Put the player in this chair, and keep the counts up to date."""
        row = self.rows[number]
        self.playing[number].discard(row[chair])
        for who, change in ((row[chair], -1), (player, 1)):
            if who:
                self.games[who] += change
                for other in self.others(number, chair):
                    self.met[frozenset((who, other))] += change
                if self.seats == 4 and row[chair ^ 1]:
                    self.partnered[frozenset((who, row[chair ^ 1]))] += change
        row[chair] = player
        self.playing[number].add(player)

    def price(self, number: int, chair: int, player: str) -> tuple[int, int, int]:
        """Return what is wrong with giving the player this chair, gravest first."""
        others = self.others(number, chair)
        partner = self.rows[number][chair ^ 1] if self.seats == 4 else _EMPTY
        return (
            self.partnered[frozenset((player, partner))],
            len(self.apart.intersection(others)) if player in self.apart else 0,
            sum(self.met[frozenset((player, other))] for other in others),
        )

    def rests_beside(self, number: int, player: str) -> int:
        """Count how many of the rounds before and after this one the player sits out."""
        beside = self.playing[max(number - 1, 0) : number] + self.playing[number + 1 : number + 2]
        return sum(player not in playing for playing in beside)

    def resize(self, number: int, field: set[str], tables: int) -> None:
        """Empty the chairs of those who have gone, and break up the emptiest tables or add some."""
        row = self.rows[number]
        for chair, player in enumerate(row):
            if player not in field:
                self.seat(number, chair, _EMPTY)
        while len(row) > tables * self.seats:
            firsts = range(0, len(row), self.seats)
            first = max(firsts, key=lambda n: (row[n : n + self.seats].count(_EMPTY), n))
            for chair in self.table_of(first):
                self.seat(number, chair, _EMPTY)
            del row[first : first + self.seats]
        row += [_EMPTY] * (tables * self.seats - len(row))

    def resting(self, number: int, field: Iterable[str]) -> list[str]:
        """List those who sit this round out, with the fewest games first."""
        resting = (player for player in field if player not in self.playing[number])
        return sorted(resting, key=self.games.__getitem__)

    def first_in_turn(self, players: Sequence[str]) -> list[str]:
        """Of players sorted by their games, keep those who have as many as the first."""
        level = takewhile(lambda player: self.games[player] == self.games[players[0]], players)
        return list(islice(level, REACH))

    def fill(self, number: int, field: Sequence[str]) -> None:
        """Give each empty chair in the round to somebody who would have sat out."""
        resting = self.resting(number, field)
        for chair in [n for n, player in enumerate(self.rows[number]) if not player]:
            _, _, player = min(
                (self.price(number, chair, each), -self.rests_beside(number, each), each)
                for each in self.first_in_turn(resting)
            )
            resting.remove(player)
            self.seat(number, chair, player)

    def even_out(self, number: int, field: Sequence[str]) -> bool:
        """Give chairs to those who are two games behind. Says whether anybody moved."""
        here = set(field)
        chairs = {player: n for n, player in enumerate(self.rows[number]) if player in here}
        busiest, moved = sorted(chairs, key=self.games.__getitem__, reverse=True), False
        for player in self.resting(number, field):
            if not busiest or self.games[busiest[0]] - self.games[player] < 2:
                break
            _, _, resting = min(
                (self.rests_beside(number, each), self.price(number, chairs[each], player), each)
                for each in self.first_in_turn(busiest)
            )
            busiest.remove(resting)
            self.seat(number, chairs[resting], player)
            moved = True
        return moved

    def part_repeats(self, number: int) -> None:
        """Exchange two chairs, at one table if that will do, where a new side is a repeat."""
        row = self.rows[number]
        for chair in range(len(row)):
            side = frozenset((row[chair], row[chair ^ 1]))
            if self.partnered[side] < 2 or side in self.sides_before[number]:
                continue
            further = (n % len(row) for n in range(chair, chair + min(len(row), REACH)))
            for other in chain(self.table_of(chair), further):
                if other // 2 != chair // 2 and self.spares_a_repeat(number, chair, other):
                    one, two = row[chair], row[other]
                    self.seat(number, chair, _EMPTY)
                    self.seat(number, other, one)
                    self.seat(number, chair, two)
                    break

    def spares_a_repeat(self, number: int, chair: int, other: int) -> bool:
        row = self.rows[number]
        a, b, c, d = row[chair], row[chair ^ 1], row[other], row[other ^ 1]
        if self.apart & {a, c}:
            return False
        now = self.partnered[frozenset((a, b))] + self.partnered[frozenset((c, d))] - 2
        return self.partnered[frozenset((a, d))] + self.partnered[frozenset((c, b))] < now
