"""Checking a host's choices, and filling in the rest so that the log holds them all."""

from collections.abc import Iterator

from msgspec.structs import replace

from meldhall_engine.refusals import Invalid
from meldhall_engine.tournament.setup import MAX_STAGES, ByeScore, Setup, Stage, TieBreak

_ONLY_FOR = {
    "third_place": "single_elimination",
    "reset": "double_elimination",
    "cycles": "round_robin",
    "groups": "round_robin",
}


def settled_terms(setup: Setup) -> Setup:
    if not 0 < len(setup.stages) <= MAX_STAGES:
        raise Invalid("wrong_stages", f"A tournament has from 1 to {MAX_STAGES} stages.")
    for number, stage in enumerate(setup.stages, 1):
        if setup.rules.players == 3 and not stage.is_individual:
            raise Invalid(
                "wrong_players",
                f"{stage.format} is for partnerships. Three hands play rotation or progressive.",
            )
        following = setup.stages[number] if number < len(setup.stages) else None
        for fault in _faults(setup, stage, following):
            raise Invalid("wrong_stages", f"Stage {number}: {fault}")
    return replace(setup, stages=tuple(map(_with_defaults, setup.stages)))


def _faults(setup: Setup, stage: Stage, following: Stage | None) -> Iterator[str]:
    for option, format_ in _ONLY_FOR.items():
        if stage.format != format_ and getattr(stage, option) != getattr(Stage(), option):
            yield f"{option} is for {format_}, not {stage.format}."
    if following is None:
        if stage.advance:
            yield "advance needs a stage after this one."
        return
    if stage.advance is None:
        yield "say with advance how many go on to the next stage."
        return
    arriving = stage.advance
    if stage.is_individual and not following.is_individual:
        if arriving % 2:
            yield "those who advance are paired off, so advance must be even."
        arriving //= 2
    elif following.is_individual and not stage.is_individual:
        arriving *= 2
    fewest = setup.fewest(following) * following.groups
    if not fewest <= arriving <= following.capacity:
        yield f"the next stage takes {fewest} to {following.capacity} entrants, not {arriving}."


def _with_defaults(stage: Stage) -> Stage:
    bye: ByeScore = "own_average" if stage.is_individual else 0
    if stage.format == "swiss":
        bye = "win"
    tie_breaks: tuple[TieBreak, ...] = ("head_to_head", "point_difference")
    if stage.is_individual or stage.is_knockout:
        tie_breaks = ()
    return replace(
        stage,
        rounds=None if stage.is_knockout else stage.rounds,
        rank_by=stage.rank_by or ("points" if stage.is_individual else "wins"),
        tie_breaks=tie_breaks if stage.tie_breaks is None else stage.tie_breaks,
        bye=bye if stage.bye is None or stage.is_knockout else stage.bye,
    )
