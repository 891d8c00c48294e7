"""What the formats that play in rounds share: the rounds so far, and numbering a new one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.formats.format import DrawnRounds, StageToDraw
from meldhall_engine.tournament.pairing import Pairing, match_id


def tables_in(round_: Iterable[Pairing]) -> list[Table]:
    """List the sides at each table of a round, leaving out those who sit out."""
    return [tuple(side or () for side in each.sides) for each in round_ if not each.is_bye]


def rounds_so_far(stage: StageToDraw) -> list[list[Table]]:
    """List the tables of each round that stands."""
    return list(map(tables_in, stage.rounds))


def anchored_table(anchors: Mapping[str, int], entrants: Iterable[str]) -> int | None:
    """Give the table of the first of these entrants who cannot move about, if any cannot."""
    return next(filter(None, map(anchors.get, entrants)), None)


def seat_round(
    stage: StageToDraw,
    round_: int,
    tables: Sequence[Table],
    field: Iterable[str],
    keep_to: DrawnRounds = (),
    homes: Mapping[str, int] | None = None,
) -> list[Pairing]:
    """Turn a round's tables into numbered pairings, with a bye for the rest of the `field`.

    `homes` has the tables that some entrants expect. Matches beyond the hall's tables get no
    number, and wait.
    """
    anchors, limit = stage.anchors, stage.tables
    people = [[entrant for side in table for entrant in side] for table in tables]
    kept = [anchored_table(anchors, each) for each in people]
    earlier = (each for drawn in keep_to if drawn[0].round == round_ for each in drawn)
    had = {entrant: home for entrant, home in (homes or {}).items() if home <= (limit or home)}
    had |= {entrant: each.table for each in earlier if each.table for entrant in each.entrants}
    numbers = _with_old_numbers(kept, people, had)
    taken = set(numbers)
    spare = (n for n in (range(1, limit + 1) if limit else count(1)) if n not in taken)
    seated = {entrant for each in people for entrant in each}
    lineups = [
        (anchor_north(anchors, table) if anchored else table, number or next(spare, None))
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
    kept: list[int | None], people: list[list[str]], had: Mapping[str, int]
) -> list[int | None]:
    """Give each table the number that most of its people already have on their cards."""
    claims = Counter((n, had[e]) for n, each in enumerate(people) for e in each if e in had)
    numbers, taken = list(kept), set(kept)
    for (place, number), _ in claims.most_common():
        if numbers[place] is None and number not in taken:
            numbers[place] = number
            taken.add(number)
    return numbers


def anchor_north(anchors: Mapping[str, int], table: Table) -> Table:
    """Seat an entrant who cannot move about North."""

    def moves(entrant: str) -> bool:
        return entrant not in anchors

    sides = (tuple(sorted(side, key=moves)) for side in table)
    return tuple(sorted(sides, key=lambda side: moves(side[0])))


def has_kept_to_schedule(
    fresh: Sequence[Sequence[Table]], played: Sequence[Sequence[Table]]
) -> bool:
    """Whether the rounds played are the first of a schedule, whoever sat in which chair."""

    def meetings(tables: Sequence[Table]) -> set[frozenset[frozenset[str]]]:
        return {frozenset(map(frozenset, table)) for table in tables}

    return list(map(meetings, fresh[: len(played)])) == list(map(meetings, played))
