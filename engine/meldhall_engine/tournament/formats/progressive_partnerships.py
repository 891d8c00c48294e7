"""Partnerships stay together. Winners move up a table, and the head table's losers go last."""

from collections.abc import Iterator

from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.moving_up import next_tables
from meldhall_engine.tournament.formats.seating import seat_round
from meldhall_engine.tournament.pairing import Pairing


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw the next round. In a small hall the last matches wait for a table."""
    number = len(stage.rounds) + 1
    tables = [((one,), (other,)) for one, other in next_tables(stage, 2, None)]
    return seat_round(stage, number, tables, stage.field_for(number))


def describe(terms: Terms, seats: int) -> Iterator[str]:
    yield "After each round the winners move one table towards table 1. The losers stay."
    yield "At table 1 the winners stay, and the losers go to the last table."
    yield "You keep your partner throughout."
    yield "With an odd number of partnerships, each has a bye in turn."


FORMAT = Format(
    label="Progressive partnerships",
    summary="Partnerships. Winners move up a table, and partners stay together.",
    describe=describe,
    draw=draw,
    drawn="by_results",
    usual_rounds=lambda entrants, seats: 6,
    needs_winner=True,
    rank_by="points",
    bye="own_average",
)
