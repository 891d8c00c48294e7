"""Individuals, whose partners change by a schedule that is known from the start."""

from functools import partial

from meldhall_engine.mixing import schedule
from meldhall_engine.tournament.formats.seating import continues, rounds_so_far, seat_round
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.state import Tournament


def draw(tournament: Tournament) -> list[Pairing]:
    stage, setup = tournament.stage, tournament.setup
    field, played = tournament.active(), rounds_so_far(tournament)
    apart = [entrant for entrant in field if entrant in tournament.anchors]
    plan = partial(schedule, field, seats=setup.rules.players, tables=setup.tables, apart=apart)
    # Somebody who steps out and is back in time leaves the schedule as it was printed.
    same_field = {e for m in tournament.matches_in(stage) for e in m.entrants} in (
        set(),
        set(field),
    )
    fresh = plan(stage.length) if same_field else []
    if fresh and continues(fresh, played):
        rounds = fresh[len(played) :]
    else:
        rounds = plan(stage.length - len(played), played=played)
    return [
        pairing
        for number, tables in enumerate(rounds, len(played) + 1)
        for pairing in seat_round(tournament, number, tables, field)
    ]
