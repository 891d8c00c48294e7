"""Changing a tournament's terms: any of them before the start, and a few after it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict
from meldhall_engine.sentences import OptionName, Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import ChangeTerms
from meldhall_engine.tournament.draws.redraw import fit_draw_to_length
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.setup import Setup, Stage
from meldhall_engine.tournament.state import Tournament
from meldhall_engine.tournament.terms import checked_setup

# The fields of `Setup` that no game depends on. Of `stages`, the number of rounds may change too.
CHANGEABLE_IN_PLAY = frozenset({"name", "date", "archived", "hide_standings", "season", "prizes"})
# The options that a stage keeps when its format changes. The rest become the new format's.
_OPTIONS_OF_ANY_FORMAT = ("rounds", "best_of", "advance", "round_seconds")


def change_terms(pending: PendingEvents, command: ChangeTerms) -> None:
    tournament = pending.tournament
    before, setup = tournament.setup, replace(tournament.setup, **command.terms)
    if command.stage:
        setup = _with_stage_options(tournament, setup, command.stage)
    if tournament.stages:
        _check_changeable_in_play(before, setup)
    setup = checked_setup(setup)
    if not (changed := _differences(before, setup)):
        return
    if tournament.stages:
        _check_stages_in_play(tournament, setup)
    else:
        _check_entrants_fit(tournament, setup)
    pending.add(ev.TermsChanged(setup, changed))
    if tournament.stages and pending.tournament.stage.terms != tournament.stage.terms:
        _fit_rounds(pending)


def _differences(before: Setup | Stage, after: Setup | Stage) -> tuple[str, ...]:
    names = before.__struct_fields__
    return tuple(name for name in names if getattr(before, name) != getattr(after, name))


def _with_stage_options(tournament: Tournament, setup: Setup, options: Mapping[str, Any]) -> Setup:
    """Change these options of the stage in play, or of the first."""
    stages, index = list(setup.stages), tournament.position[0] - 1
    stage = stages[index]
    if tournament.stages and stage.is_knockout and options.get("rounds"):
        raise Conflict("no_rounds", "A knockout plays as many rounds as it needs.")
    if options.get("format", stage.format) != stage.format:
        stage = Stage(**{name: getattr(stage, name) for name in _OPTIONS_OF_ANY_FORMAT})
    stages[index] = replace(stage, **options)
    return replace(setup, stages=tuple(stages))


def _check_changeable_in_play(before: Setup, after: Setup) -> None:
    for name in _differences(before, after):
        if name not in CHANGEABLE_IN_PLAY and name != "stages":
            raise _fixed_at_start(name)


def _fixed_at_start(option: str) -> Conflict:
    advice = " cannot change after the start. To change it, take back round 1."
    return Conflict("already_started", Sentence(OptionName(option), advice))


def _check_stages_in_play(tournament: Tournament, setup: Setup) -> None:
    """Refuse all but another number of rounds, which leaves every round that has started."""
    old, current = tournament.setup.stages, tournament.stage
    if len(setup.stages) != len(old):
        raise _fixed_at_start("stages")
    for number, (was, now) in enumerate(zip(old, setup.stages, strict=True), 1):
        if fixed := [name for name in _differences(was, now) if name != "rounds"]:
            raise _fixed_at_start(fixed[0])
        if was == now or number > current.number:
            continue
        if number < current.number:
            raise Conflict("stage_over", f"Stage {number} is over, so its rounds cannot change.")
        if now.rounds is None:
            raise Conflict("already_started", "After the start, give the rounds as a number.")
        if now.rounds < current.started:
            advice = "Take it back first, or end the tournament after an earlier round."
            raise Conflict("round_started", f"Round {current.started} has started. {advice}")


def _fit_rounds(pending: PendingEvents) -> None:
    fit_draw_to_length(pending)
    stage = pending.tournament.stage
    if stage.length != stage.terms.rounds:
        raise Conflict("too_many_rounds", f"Everybody has met after round {stage.length}.")


def _check_entrants_fit(tournament: Tournament, setup: Setup) -> None:
    if tournament.entrants and setup.entrant_size != tournament.setup.entrant_size:
        kinds = ["single players", "partnerships"][:: 1 if setup.entrant_size == 1 else -1]
        detail = "That format is for {}, and {} have entered. Remove them first.".format(*kinds)
        raise Conflict("wrong_players", detail)
    if len(tournament.entrants) > (most := setup.stages[0].capacity):
        raise Conflict("full", f"That format takes at most {most} entrants, and more have entered.")
    for entrant, table in tournament.anchors.items():
        if table > (setup.tables or table):
            kept = Sentence(Who(entrant), f" keeps table {table}, which the hall would not have.")
            raise Conflict("no_such_table", kept)
