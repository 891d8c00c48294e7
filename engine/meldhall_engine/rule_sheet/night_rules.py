"""How a tournament is run, in words, for the sheet that has its rules of play."""

from collections.abc import Iterator

from meldhall_engine.game.clock import TIMEOUTS_TO_FORFEIT, arrival_seconds
from meldhall_engine.text.notation import counted, points_as_written
from meldhall_engine.tournament.setup import Setup, Stage, flight_name
from meldhall_engine.tournament.tie_breaks import TIE_BREAKS

_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


def night_chapters(setup: Setup) -> dict[str, list[str]]:
    """Give the sentences under their headings: each stage, and then what holds throughout."""
    chapters = {}
    for number, stage in enumerate(setup.stages, 1):
        heading = f"Stage {number}: " * (len(setup.stages) > 1) + stage.definition.label
        chapters[heading] = [
            *_say_format(stage, setup.rules.players),
            *_say_length(stage),
            *(() if stage.is_knockout else _say_ranking(setup, stage)),
            *_say_who_advances(stage, setup.stages[number:]),
        ]
    return chapters | {"Scores and disputes": [*_say_table_rules(setup), *_say_disputes(setup)]}


def _duration(seconds: int) -> str:
    """Write a time in the largest unit that it is a whole number of."""
    unit, size = next(each for each in _UNITS.items() if seconds % each[1] == 0)
    return counted(seconds // size, unit)


def _say_length(stage: Stage) -> Iterator[str]:
    if stage.rounds:
        yield f"Play lasts {counted(stage.rounds, 'round')}."
    if stage.best_of > 1:
        yield f"A match is the best of {stage.best_of} games."
    if stage.round_seconds:
        yield f"Time is called after {_duration(stage.round_seconds)} at the table."
    else:
        yield "There is no time limit on a round."


def _say_ranking(setup: Setup, stage: Stage) -> Iterator[str]:
    score = {
        "win": "a win, and the average of that round's winning scores",
        "round_average": "the average of that round's scores",
        "own_average": "your own average, or until you have played, the round's",
    }.get(str(stage.bye))
    if isinstance(stage.bye, int):
        score = f"{points_as_written(setup.rules, stage.bye):,} points" if stage.bye else "nothing"
    if stage.is_individual:
        yield f"Spare players sit out in turn. A round that you sit out scores {score}."
    else:
        yield f"A bye scores {score}."
    yield "It counts once its round is over. A round that you miss by choice scores nothing."
    ranked_by = "total points" if stage.rank_by == "points" else "wins, and a draw is half a win"
    yield f"Places go by {ranked_by}."
    if stage.tie_breaks:
        order = ", then ".join(TIE_BREAKS[each].name for each in stage.tie_breaks)
        yield f"Ties are broken by {order}. Any still level share the place."
    else:
        yield "Any who are level share the place."


def _say_format(stage: Stage, seats: int) -> Iterator[str]:
    formats = [stage.format_of(number) for number, _ in enumerate(stage.flights, 1)]
    if formats:
        yield "The flights play side by side, and each has its own winner."
    if formats and not stage.is_knockout:
        yield "Each has tables of its own, and its lowest-numbered one counts as table 1."
    if len({each.label for each in formats}) < 2:
        yield from (formats or [stage.definition])[0].describe(stage, seats)
        return
    for number, each in enumerate(formats, 1):
        yield f"{flight_name(number)}: {' '.join(each.describe(stage, seats))}"


def say_who_goes_on(stage: Stage, following: Stage) -> str:
    """Say how many go on from a stage, and to which flights."""
    if not following.flights:
        return f"The best {stage.advance} go on to the next stage."
    first, *others = following.flights
    shares = []
    for number, flight in enumerate(others, 2):
        who = f"the next {flight.size}" if flight.size else "the rest"
        shares.append(f"{who} to the {flight_name(number).lower()}")
    shares[-1] = f"and {shares[-1]}"
    return f"The best {first.size} go on to the {flight_name(1).lower()}, {', '.join(shares)}."


def _say_who_advances(stage: Stage, later: tuple[Stage, ...]) -> Iterator[str]:
    if not later:
        return
    yield say_who_goes_on(stage, later[0])
    if stage.is_individual and not later[0].is_individual:
        yield "They are paired for it, the best with the last."


def _say_table_rules(setup: Setup) -> Iterator[str]:
    if setup.check_in:
        yield "Check in before the start, or you are not given a seat."
    if setup.play == "cards":
        yield "A score counts once the other side agrees to it, or the director enters it."
        return
    clock = setup.clock
    bank = f", and a reserve of {_duration(clock.bank_seconds)}" if clock.bank_seconds else ""
    yield f"You have {_duration(clock.move_seconds)} for each move{bank}."
    yield f"When a game begins, you have {_duration(arrival_seconds(clock))} to come to it."
    yield (
        "If your time runs out, a move is made for you."
        f" If that happens {TIMEOUTS_TO_FORFEIT} times, your side forfeits the game."
    )


def _say_disputes(setup: Setup) -> Iterator[str]:
    terms = setup.disputes
    yield f"A game can be disputed for {_duration(terms.file_seconds)} after it ends."
    yield f"Each side may appeal once, within {_duration(terms.appeal_seconds)} of the ruling."
