"""Winners move up a table, losers stay, and pairs split. The head table's losers go to the foot."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.seating import rounds_so_far, seat_round
from meldhall_engine.tournament.pairing import Pairing


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw the next round."""
    played = rounds_so_far(stage)
    seats, field = stage.seats, stage.field_for(len(played) + 1)
    room = seats * min(len(field) // seats, stage.tables or len(field))
    line = _after_moving(stage.last_results()) if played else field
    line = _with_sit_outs(line, field, room, played)
    _keep_tables(stage.anchors, line, seats)
    tables = [line[start : start + seats] for start in range(0, room, seats)]
    partners = [[frozenset(side) for table in each for side in table] for each in played]
    last = set(partners[-1] if partners else ())
    ever = Counter(pair for each in partners for pair in each)
    split = [_choose_partners(table, last, ever) for table in tables]
    return seat_round(stage, len(played) + 1, split, field)


def _after_moving(results: list[Table]) -> list[str]:
    """List those who played the last round, in their new places from the head table down."""
    head, *rest = results
    staying = [head[:-1], *(table[1:] for table in rest)]
    arriving = [*(table[0] for table in rest), head[-1]]
    tables = zip(staying, arriving, strict=True)
    return [entrant for stay, come in tables for side in (*stay, come) for entrant in side]


def _with_sit_outs(
    line: list[str], field: list[str], room: int, played: list[list[Table]]
) -> list[str]:
    """Sit out those who have played most, from the foot up, and give the spares their chairs."""
    games = Counter(e for tables in played for table in tables for side in table for e in side)
    here, lined_up = set(field), set(line)
    spares = [entrant for entrant in field if entrant not in lined_up]
    candidates = [*(entrant for entrant in reversed(line) if entrant in here), *spares]
    playing = set(sorted(candidates, key=lambda entrant: -games[entrant])[len(field) - room :])
    coming = (entrant for entrant in spares if entrant in playing)
    chairs = [entrant if entrant in playing else next(coming, None) for entrant in line]
    return [*filter(None, chairs), *coming]


def _keep_tables(anchors: Mapping[str, int], line: list[str], seats: int) -> None:
    """Move somebody else in the place of each player who cannot leave their table."""
    for entrant in filter(line.__contains__, anchors):
        start = seats * (min(anchors[entrant], len(line) // seats) - 1)
        here, chairs = line.index(entrant), range(start, start + seats)
        if here not in chairs:
            there = next((chair for chair in chairs if line[chair] not in anchors), here)
            line[here], line[there] = line[there], line[here]


def _choose_partners(
    table: Sequence[str], last: set[frozenset[str]], ever: Counter[frozenset[str]]
) -> Table:
    """Split a table into sides, avoiding the last round's partners first, and then any others."""
    if len(table) == 3:
        return tuple((entrant,) for entrant in table)

    def staleness(sides: Table) -> tuple[int, int]:
        pairs = list(map(frozenset, sides))
        return sum(pair in last for pair in pairs), sum(ever[pair] for pair in pairs)

    a, b, c, d = table
    return min([((a, d), (b, c)), ((a, c), (b, d)), ((a, b), (c, d))], key=staleness)


def describe(terms: Terms, seats: int) -> Iterator[str]:
    """Say how a progressive stage is run, for the rules sheet."""
    if seats == 3:
        yield "After each round the winner moves one table towards table 1. The others stay."
        yield "At table 1 the last of the three goes to the last table, and the others stay."
    else:
        yield "After each round the winners move one table towards table 1. The losers stay."
        yield "At table 1 the winners stay, and the losers go to the last table."
        yield "Partners then split, so you play with somebody from the other pair."


FORMAT = Format(
    label="Progressive",
    summary="Come alone. Winners move up a table, and pairs split.",
    describe=describe,
    draw=draw,
    drawn="by_results",
    usual_rounds=lambda entrants, seats: 6,
    individual=True,
    needs_winner=True,
    rank_by="points",
    bye="own_average",
)
