"""What the formats that play in rounds share: the rounds so far, and numbering a new one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.calling import kept_table
from meldhall_engine.tournament.pairing import Pairing, match_id
from meldhall_engine.tournament.state import Tournament

# Rounds that have been drawn and have not started.
Drawn = Sequence[Sequence[Pairing]]


def tables_in(round_: Iterable[Pairing]) -> list[Table]:
    """Without those who sit out."""
    return [tuple(side or () for side in each.sides) for each in round_ if not each.is_bye]


def rounds_so_far(tournament: Tournament) -> list[list[Table]]:
    stage = tournament.stage
    return [tables_in(tournament.round(stage, n)) for n in range(1, len(stage.rounds) + 1)]


def seat_round(
    tournament: Tournament,
    round_: int,
    tables: Sequence[Table],
    field: Iterable[str],
    keep_to: Drawn = (),
) -> list[Pairing]:
    """Those of the `field` at no table get a bye. Beyond the hall's tables, matches wait."""
    stage, limit = tournament.stage, tournament.setup.tables
    people = [[entrant for side in table for entrant in side] for table in tables]
    kept = [kept_table(tournament, each) for each in people]
    earlier = (each for drawn in keep_to if drawn[0].round == round_ for each in drawn)
    numbers = _with_old_numbers(kept, people, earlier)
    taken = set(numbers)
    spare = (n for n in (range(1, limit + 1) if limit else count(1)) if n not in taken)
    seated = {entrant for each in people for entrant in each}
    lineups = [
        (anchor_north(tournament, table) if anchored else table, number or next(spare, None))
        for table, anchored, number in zip(tables, kept, numbers, strict=True)
    ]
    lineups += [(((entrant,), ()), None) for entrant in field if entrant not in seated]
    return [
        Pairing(
            match_id(stage.number, round_, n), round_, sides, table, stage.groups.get(sides[0][0])
        )
        for n, (sides, table) in enumerate(lineups)
    ]


def _with_old_numbers(
    kept: list[int | None], people: list[list[str]], earlier: Iterable[Pairing]
) -> list[int | None]:
    """A table keeps the number that most of its people already have on their cards."""
    had = {entrant: each.table for each in earlier if each.table for entrant in each.entrants}
    claims = Counter((n, had[e]) for n, each in enumerate(people) for e in each if e in had)
    numbers, taken = list(kept), set(kept)
    for (place, number), _ in claims.most_common():
        if numbers[place] is None and number not in taken:
            numbers[place] = number
            taken.add(number)
    return numbers


def anchor_north(tournament: Tournament, table: Table) -> Table:
    def moves(entrant: str) -> bool:
        return entrant not in tournament.anchors

    sides = (tuple(sorted(side, key=moves)) for side in table)
    return tuple(sorted(sides, key=lambda side: moves(side[0])))


def continues(fresh: Sequence[Sequence[Table]], played: Sequence[Sequence[Table]]) -> bool:
    """Whether the rounds played are the first of a schedule, whoever sat in which chair."""

    def meetings(tables: Sequence[Table]) -> set[frozenset[frozenset[str]]]:
        return {frozenset(map(frozenset, table)) for table in tables}

    return list(map(meetings, fresh[: len(played)])) == list(map(meetings, played))
