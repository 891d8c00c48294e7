"""Checking a host's choices, and filling in the rest so that the log holds them all."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from meldhall_engine.refusals import Invalid
from meldhall_engine.sentences import OptionName, Sentence
from meldhall_engine.tournament.formats import FORMATS, formats_with_option
from meldhall_engine.tournament.setup import MAX_STAGES, Setup, Stage

# Every system's calendar reaches these years, and one outside them is a slip of the finger.
_YEARS = range(1971, 2200)


def checked_setup(setup: Setup) -> Setup:
    """Refuse stages that cannot be played, and give the others their formats' defaults."""
    if setup.date and setup.date.year not in _YEARS:
        raise Invalid("bad_date", f"Give a date in a year from {_YEARS[0]} to {_YEARS[-1]}.")
    if not 0 < len(setup.stages) <= MAX_STAGES:
        raise Invalid("wrong_stages", f"A tournament has from 1 to {MAX_STAGES} stages.")
    if setup.hide_standings and setup.play == "online":
        why = "Anybody may watch and verify a game that is played online"
        raise Invalid("cannot_hide", f"{why}, so standings can be hidden only with real cards.")
    setup = setup.with_role(setup.director, None)
    seats = setup.rules.players
    for number, (stage, following) in enumerate(zip_longest(setup.stages, setup.stages[1:]), 1):
        if seats == 3 and not stage.is_individual:
            fitting = " or ".join(name for name, each in FORMATS.items() if each.individual)
            raise Invalid(
                "wrong_players", f"{stage.format} is for partnerships. Three hands play {fitting}."
            )
        faults: list[str | Sentence] = [
            *_options_of_other_formats(stage),
            *_flight_faults(stage, number, len(setup.stages)),
            *qualifier_count_faults(stage, following, seats),
        ]
        for fault in faults:
            raise Invalid("wrong_stages", Sentence(f"Stage {number}: ", fault))
    return replace(setup, stages=tuple(map(_with_defaults, setup.stages)))


def _options_of_other_formats(stage: Stage) -> Iterator[Sentence]:
    """Say which of the stage's options belong to other formats."""
    used = {stage.format, *(flight.format for flight in stage.flights)}
    for option in Stage.__struct_fields__:
        takers = formats_with_option(option)
        is_set = getattr(stage, option) != getattr(Stage(), option)
        if is_set and takers and used.isdisjoint(takers):
            formats = " and ".join(takers)
            yield Sentence(OptionName(option), f" is for {formats}, not {stage.format}.")


def _flight_faults(stage: Stage, number: int, stages: int) -> Iterator[str]:
    """Say why the stage cannot be played in its flights."""
    if not stage.flights:
        return
    if not 1 < number == stages:
        yield "flights are for the last stage, and need a stage before it to qualify from."
    if len(stage.flights) < 2:
        yield "give two flights or more, or none."
    if stage.groups > 1:
        yield "a stage has groups or flights, but not both."
    if not all(flight.size for flight in stage.flights[:-1]):
        yield "only the last flight can leave out its size."
    for other in {flight.format for flight in stage.flights} - {None, stage.format}:
        if not (stage.is_knockout and FORMATS[str(other)].drawn == "bracket"):
            yield "flights share one format, except that each may be either kind of knockout."


def qualifier_count_faults(stage: Stage, following: Stage | None, seats: int) -> Iterator[Sentence]:
    """Say what is wrong with the number who go on from this stage to the one following."""
    advance = OptionName("advance")
    if following is None:
        if stage.advance:
            yield Sentence(advance, " needs a stage after this one.")
        return
    sizes = [flight.size for flight in following.flights]
    if sizes and stage.advance and (None in sizes or stage.advance != sum(filter(None, sizes))):
        yield Sentence("the flights' sizes say how many go on, so leave out ", advance, ".")
    elif not (sizes or stage.advance):
        yield Sentence("say with ", advance, " how many go on to the next stage.")
    what, takes = ("a flight's size", "a flight") if sizes else (advance, "the next stage")
    fewest, most = following.entrants_per_table(seats) * following.groups, following.capacity
    for arriving in filter(None, sizes or [stage.advance]):
        if stage.is_individual and not following.is_individual:
            if arriving % 2:
                yield Sentence("those who advance are paired off, so ", what, " must be even.")
            arriving //= 2
        elif following.is_individual and not stage.is_individual:
            arriving *= 2
        if not fewest <= arriving <= most:
            yield Sentence(f"{takes} takes {fewest} to {most} entrants, not {arriving}.")


def _with_defaults(stage: Stage) -> Stage:
    usual = stage.definition
    return replace(
        stage,
        rounds=None if stage.is_knockout else stage.rounds,
        rank_by=stage.rank_by or usual.rank_by,
        tie_breaks=usual.tie_breaks if stage.tie_breaks is None else stage.tie_breaks,
        bye=usual.bye if stage.bye is None or stage.is_knockout else stage.bye,
    )
