"""The formats. Each draws the rounds of the current stage that can be known and are not drawn."""

from collections.abc import Callable

from meldhall_engine.mixing import full_length
from meldhall_engine.tournament.formats import (
    double_elimination,
    progressive,
    rotation,
    round_robin,
    single_elimination,
    swiss,
)
from meldhall_engine.tournament.formats.seating import Drawn
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.setup import Format, Stage
from meldhall_engine.tournament.state import Tournament

DRAWS: dict[Format, Callable[[Tournament], list[Pairing]]] = {
    "single_elimination": single_elimination.draw,
    "double_elimination": double_elimination.draw,
    "round_robin": round_robin.draw,
    "swiss": swiss.draw,
    "rotation": rotation.draw,
    "progressive": progressive.draw,
}
# The formats that are drawn ahead, and so can keep to an earlier draw when the field changes.
REDRAWS: dict[Format, Callable[[Tournament, Drawn], list[Pairing]]] = {
    "round_robin": round_robin.draw,
    "rotation": rotation.draw,
}

_LONGEST_ROTATION = 25
_PROGRESSIVE_ROUNDS = 6


def usual_length(terms: Stage, entrants: int, seats: int) -> int | None:
    """None where the draw says how many rounds there are."""
    match terms.format:
        case "swiss":
            return terms.rounds or (entrants - 1).bit_length()
        case "rotation":
            return terms.rounds or min(full_length(entrants, seats), _LONGEST_ROTATION)
        case "progressive":
            return terms.rounds or _PROGRESSIVE_ROUNDS
    return None
