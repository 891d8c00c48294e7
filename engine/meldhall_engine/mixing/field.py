"""The players to be seated, numbered from 0, and the measure of a plan for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# A round: the players in seat order, table after table, with partners next to each other.
Row = list[int]
Plan = list[Row]
Pair = tuple[int, int]

# For each size of table, the seats that are partners and the seats that are opponents.
PARTNERS: dict[int, tuple[Pair, ...]] = {3: (), 4: ((0, 1), (2, 3))}
OPPONENTS: dict[int, tuple[Pair, ...]] = {
    3: ((0, 1), (0, 2), (1, 2)),
    4: ((0, 2), (0, 3), (1, 2), (1, 3)),
}


def pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def pairs(row: Row, seats: int, places: Sequence[Pair]) -> Iterator[Pair]:
    for i, j in places:
        yield from map(pair, row[i::seats], row[j::seats])


class Flaws(NamedTuple):
    """What is wrong with a plan, gravest first, so that the better plan compares lower."""

    repeats: int
    # A night may end early, so a repeated partnership is better late than soon.
    repeats_by_round: list[int]
    apart: int
    opposed: int
    met: int


@dataclass(frozen=True)
class Field:
    """The players to be seated, and the games and meetings that they have had so far."""

    size: int
    seats: int
    seated: int
    apart: frozenset[int]
    # The rest is what the rounds already played have left behind.
    games: list[int]
    just_played: frozenset[int]
    partnered: Counter[Pair]
    opposed: Counter[Pair]

    def flaws(self, plan: Plan) -> Flaws:
        partnered, opposed = self.partnered.copy(), self.opposed.copy()
        repeats = []
        for row in plan:
            sides = list(pairs(row, self.seats, PARTNERS[self.seats]))
            repeats.append(sum(partnered.get(side, 0) for side in sides))
            partnered.update(sides)
            opposed.update(pairs(row, self.seats, OPPONENTS[self.seats]))
        met = partnered + opposed
        return Flaws(
            repeats=sum(repeats),
            repeats_by_round=repeats,
            apart=sum(n for both, n in met.items() if self.apart.issuperset(both)),
            opposed=sum(n * n for n in opposed.values()),
            met=sum(n * n for n in met.values()),
        )


class SitOutRota:
    """Whose turn it is to play: fewest games first, and then whoever has just sat out."""

    def __init__(self, field: Field) -> None:
        self.seated = field.seated
        self.games = list(field.games)
        self.just_played = field.just_played

    def next(self) -> tuple[list[int], list[int]]:
        """Return those who must play, and those with an equal claim to the seats that are left."""
        ranks = [2 * games + (p in self.just_played) for p, games in enumerate(self.games)]
        cut = sorted(ranks)[self.seated - 1]
        return (
            [p for p, rank in enumerate(ranks) if rank < cut],
            [p for p, rank in enumerate(ranks) if rank == cut],
        )

    def play(self, row: Row) -> None:
        for player in row:
            self.games[player] += 1
        self.just_played = frozenset(row)


def sit_outs_are_fair(field: Field, plan: Plan) -> bool:
    """Whether the players sit out in turn throughout this plan."""
    turns = SitOutRota(field)
    for row in plan:
        due, tied = turns.next()
        if not {*due} <= {*row} <= {*due, *tied}:
            return False
        turns.play(row)
    return True
