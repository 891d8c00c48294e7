"""Individuals, whose partners change by a schedule that is known from the start."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from meldhall_engine.mixing import Table, schedule
from meldhall_engine.mixing.mending import Planned, mend
from meldhall_engine.tournament.formats.seating import (
    Drawn,
    continues,
    rounds_so_far,
    seat_round,
    tables_in,
)
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.state import Tournament


def draw(tournament: Tournament, keep_to: Drawn = ()) -> list[Pairing]:
    """`keep_to` is an earlier draw of the same rounds, which is changed as little as it can be."""
    stage, setup, played = tournament.stage, tournament.setup, rounds_so_far(tournament)
    numbers = range(len(played) + 1, stage.length + 1)
    fields = list(takewhile(bool, map(tournament.field_for, numbers)))
    if not fields:
        return []
    old = [(tables_in(each), {e for match in each for e in match.entrants}) for each in keep_to]
    so_far = {e for match in tournament.matches_in(stage) for e in match.entrants}
    if len(old) != len(numbers):
        field = fields[0]
        if len(field) < setup.rules.players:
            return []
        first = _first_schedule(tournament, field, so_far, played)
        afresh = first or _plan(tournament, field)(len(numbers), played=played)
        old, keep_to = [(tables, set(field)) for tables in afresh], ()
    # Somebody who steps out and is back in time leaves the schedule as it was first printed.
    for n, (field, (_, planned_for)) in enumerate(zip(fields, old, strict=False)):
        if so_far.intersection(field) - planned_for:
            before = [*played, *(tables for tables, _ in old[:n])]
            if first := _first_schedule(tournament, field, so_far, before):
                old[n:], keep_to = [(tables, set(field)) for tables in first], keep_to[:n]
            break
    rounds = mend(
        [Planned(*each, here) for each, here in zip(old, fields, strict=False)],
        seats=setup.rules.players,
        tables=setup.tables,
        played=played,
        apart=tournament.anchors,
    )
    return [
        pairing
        for number, tables, here in zip(numbers, rounds, fields, strict=False)
        for pairing in seat_round(tournament, number, tables, here, keep_to)
    ]


def _plan(tournament: Tournament, field: list[str]) -> partial[list[list[Table]]]:
    setup, apart = tournament.setup, [each for each in field if each in tournament.anchors]
    return partial(schedule, field, seats=setup.rules.players, tables=setup.tables, apart=apart)


def _first_schedule(
    tournament: Tournament, field: list[str], so_far: set[str], played: Sequence[Sequence[Table]]
) -> list[list[Table]]:
    """The rest of a whole schedule for this field, if the rounds so far have kept to it."""
    if so_far not in (set(), set(field)) or len(field) < tournament.setup.rules.players:
        return []
    whole = _plan(tournament, field)(tournament.stage.length)
    return whole[len(played) :] if continues(whole, played) else []
