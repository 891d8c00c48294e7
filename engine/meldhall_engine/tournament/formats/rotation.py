"""Individuals, whose partners change by a schedule that is known from the start."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from meldhall_engine.mixing import Table, full_length, schedule
from meldhall_engine.mixing.repair import PlannedRound, repair_schedule
from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.seating import (
    has_kept_to_schedule,
    rounds_so_far,
    seat_round,
    tables_in,
)
from meldhall_engine.tournament.pairing import Pairing

_MOST_USUAL_ROUNDS = 25


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw all the rounds to come, changing any earlier draw of them as little as it can."""
    played, keep_to = rounds_so_far(stage), stage.keep_to
    numbers = range(len(played) + 1, stage.length + 1)
    fields = list(takewhile(bool, map(stage.field_for, numbers)))
    if not fields:
        return []
    old = [(tables_in(each), {e for match in each for e in match.entrants}) for each in keep_to]
    so_far = {e for each in stage.rounds for match in each for e in match.entrants}
    if len(old) != len(numbers):
        field = fields[0]
        if len(field) < stage.seats:
            return []
        first = _first_schedule(stage, field, so_far, played)
        afresh = first or _scheduler(stage, field)(len(numbers), played=played)
        old, keep_to = [(tables, set(field)) for tables in afresh], ()
    # Somebody who steps out and is back in time leaves the schedule as it was first printed.
    for n, (field, (_, planned_for)) in enumerate(zip(fields, old, strict=False)):
        if so_far.intersection(field) - planned_for:
            before = [*played, *(tables for tables, _ in old[:n])]
            if first := _first_schedule(stage, field, so_far, before):
                old[n:], keep_to = [(tables, set(field)) for tables in first], keep_to[:n]
            break
    rounds = repair_schedule(
        [PlannedRound(*each, here) for each, here in zip(old, fields, strict=False)],
        seats=stage.seats,
        tables=stage.tables,
        played=played,
        apart=stage.anchors,
    )
    return [
        pairing
        for number, tables, here in zip(numbers, rounds, fields, strict=False)
        for pairing in seat_round(stage, number, tables, here, keep_to)
    ]


def _scheduler(stage: StageToDraw, field: list[str]) -> partial[list[list[Table]]]:
    """Give the scheduler for this field, which needs only a number of rounds."""
    apart = [each for each in field if each in stage.anchors]
    return partial(schedule, field, seats=stage.seats, tables=stage.tables, apart=apart)


def _first_schedule(
    stage: StageToDraw, field: list[str], so_far: set[str], played: Sequence[Sequence[Table]]
) -> list[list[Table]]:
    """Give the rest of a whole schedule for this field, if the rounds so far have kept to it."""
    if so_far not in (set(), set(field)) or len(field) < stage.seats:
        return []
    whole = _scheduler(stage, field)(stage.length)
    return whole[len(played) :] if has_kept_to_schedule(whole, played) else []


def describe(terms: Terms, seats: int) -> Iterator[str]:
    """Say how a rotation is run, for the rules sheet."""
    company = "opponents" if seats == 3 else "partners"
    yield f"You change {company} every round. Your next table is on the seating list."


FORMAT = Format(
    label="Rotating partners",
    summary="Come alone, and have a new partner each round.",
    describe=describe,
    draw=draw,
    drawn="ahead",
    usual_rounds=lambda entrants, seats: min(full_length(entrants, seats), _MOST_USUAL_ROUNDS),
    individual=True,
    rank_by="points",
    bye="own_average",
)
