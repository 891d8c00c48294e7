"""Drawing a stage in flights: each as if it were alone in a hall of its own, and then as one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace as with_fields
from itertools import count, islice

from msgspec.structs import replace

from meldhall_engine.tournament.formats.format import StageToDraw
from meldhall_engine.tournament.pairing import Pairing, Slot, match_id
from meldhall_engine.tournament.state import StageState


def draw_flights(stage: StageState, whole: StageToDraw) -> list[Pairing]:
    """Draw every flight that has enough entrants left. Each round lists the top flight first."""
    per_table = stage.terms.entrants_per_table(whole.seats)
    fields = {flight: field for flight, field in stage.fields().items() if flight}
    tables = _share_tables(whole, fields, per_table)
    # A bracket or a round robin is played out by forfeits, whoever has left.
    fixed = stage.terms.is_knockout or stage.terms.definition.all_play_all
    placed: Counter[int] = Counter()
    pairings: list[Pairing] = []
    for flight, field in fields.items():
        own = _one_flight(whole, field, tables[flight])
        if not fixed and len(own.field_for(len(own.rounds) + 1)) < per_table:
            continue
        drawn = stage.terms.format_of(flight).draw(own)
        rounds = {each.round for each in drawn}
        held = {n for n in rounds if fixed or len(own.field_for(n)) >= per_table}
        drawn = [each for each in drawn if each.round in held]
        ids = {}
        for each in drawn:
            ids[each.id] = match_id(stage.number, each.round, placed[each.round])
            placed[each.round] += 1
        in_the_hall = dict(enumerate(tables[flight], 1))
        pairings += (
            replace(
                each,
                id=ids[each.id],
                table=in_the_hall.get(each.table or 0),
                winner_to=each.winner_to and Slot(ids[each.winner_to.match], each.winner_to.side),
                loser_to=each.loser_to and Slot(ids[each.loser_to.match], each.loser_to.side),
                flight=flight,
            )
            for each in drawn
        )
    return sorted(pairings, key=lambda each: each.round)


def _share_tables(
    whole: StageToDraw, fields: Mapping[int, Sequence[str]], per_table: int
) -> dict[int, list[int]]:
    """Give each flight the tables that its entrants keep, and then a block of the others.

    Where the hall has too few, they are shared in proportion to the flights' sizes.
    """
    anchors = whole.anchors
    own = {n: {anchors[e] for e in field if e in anchors} for n, field in fields.items()}
    kept = {table for tables in own.values() for table in tables}
    wanted = {n: len(field) // per_table for n, field in fields.items()}
    shares = {n: len(tables) for n, tables in own.items()}
    for _ in range(whole.tables - len(kept) if whole.tables else sum(wanted.values())):
        if short := [n for n in fields if shares[n] < wanted[n]]:
            shares[min(short, key=lambda n: shares[n] / wanted[n])] += 1
    spare = (table for table in count(1) if table not in kept)
    return {n: sorted([*own[n], *islice(spare, shares[n] - len(own[n]))]) for n in fields}


def _one_flight(whole: StageToDraw, field: Sequence[str], tables: Sequence[int]) -> StageToDraw:
    """Narrow a stage to one flight, whose tables are numbered from 1."""
    members = set(field)
    numbers = {table: number for number, table in enumerate(tables, 1)}

    def ours(round_: Iterable[Pairing]) -> list[Pairing]:
        matches = (each for each in round_ if not members.isdisjoint(each.entrants))
        return [replace(each, table=numbers.get(each.table or 0)) for each in matches]

    return with_fields(
        whole,
        seeding=field,
        # A flight that has no table of its own plays one match a round, when a table is free.
        tables=len(tables) or 1,
        anchors={e: numbers[table] for e, table in whole.anchors.items() if e in members},
        rounds=list(map(ours, whole.rounds)),
        keep_to=list(filter(None, map(ours, whole.keep_to))),
        field_for=lambda round_: [e for e in whole.field_for(round_) if e in members],
        standings=lambda: [row for row in whole.standings() if row.entrant in members],
        last_results=lambda: [table for table in whole.last_results() if table[0][0] in members],
    )
