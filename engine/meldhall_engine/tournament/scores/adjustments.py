"""A bonus or penalty for one entrant. It counts in the standings, and changes no game."""

from meldhall_engine.refusals import Conflict, Invalid, NotFound
from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.text.notation import figure_unit
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import Adjust, TakeBackAdjustment
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.ranking.standings import deciding_stage
from meldhall_engine.tournament.state import Tournament

MAX_ADJUSTMENT = 100_000
MAX_ADJUSTMENTS = 10_000


def handle_adjust(pending: PendingEvents, command: Adjust) -> None:
    tournament, points = pending.tournament, command.points
    entrant = tournament.entrant(command.entrant).id
    if not 0 < abs(points) <= MAX_ADJUSTMENT:
        raise Invalid("wrong_points", f"A bonus or penalty is of 1 to {MAX_ADJUSTMENT:,} points.")
    if points % figure_unit(tournament.setup.rules):
        detail = "This tournament scores in tens. Give the points in full, with their last zero."
        raise Invalid("wrong_points", detail)
    if len(tournament.adjustments) >= MAX_ADJUSTMENTS:
        raise Conflict("full", f"A tournament takes at most {MAX_ADJUSTMENTS:,} adjustments.")
    stages = adjustable_stages(tournament, entrant)
    if not stages or command.stage not in (None, *stages):
        where = f"stage {command.stage}" if command.stage else "the standings"
        raise Conflict("not_in_stage", Sentence(Who(entrant), f" has no place in {where}."))
    stage = command.stage or stages[0]
    pending.add(ev.AdjustmentMade(command.id, entrant, stage, points, command.reason))


def adjustable_stages(tournament: Tournament, entrant: str) -> list[int]:
    """List the stages in which the entrant has a place, beginning with the one that ranks them.

    That is their latest, unless the tournament was ended before anything was played in it.
    """
    if not tournament.stages:
        return [1]
    deciding = deciding_stage(tournament).number
    theirs = (stage.number for stage in tournament.stages if entrant in stage.seeding)
    return sorted(theirs, key=lambda number: (number > deciding, -number))


def handle_take_back(pending: PendingEvents, command: TakeBackAdjustment) -> None:
    made = pending.tournament.adjustments.get(command.id)
    if made is None or made.entrant != command.entrant:
        detail = f"This entrant has no adjustment {command.id[:64]!r}."
        raise NotFound("unknown_adjustment", detail)
    if not made.taken_back:
        pending.add(ev.AdjustmentTakenBack(made.id, made.entrant, made.stage, made.points))
