"""Winners move up a table, losers stay, and pairs split. The head table's losers go to the foot."""

from collections import Counter
from collections.abc import Iterator, Sequence

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.moving_up import next_tables
from meldhall_engine.tournament.formats.seating import rounds_so_far, seat_round
from meldhall_engine.tournament.pairing import Pairing


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw the next round."""
    played = rounds_so_far(stage)
    tables = next_tables(stage, stage.seats, stage.tables)
    partners = [[frozenset(side) for table in each for side in table] for each in played]
    last = set(partners[-1] if partners else ())
    ever = Counter(pair for each in partners for pair in each)
    split = [_choose_partners(table, last, ever) for table in tables]
    return seat_round(stage, len(played) + 1, split, stage.field_for(len(played) + 1))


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
    for_partnerships="progressive_partnerships",
    needs_winner=True,
    rank_by="points",
    bye="own_average",
)
