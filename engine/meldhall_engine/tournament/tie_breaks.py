"""Every tie-break, with its words. `ranking/standings.py` works them out."""

from typing import Literal, NamedTuple

TieBreak = Literal["head_to_head", "points_for", "point_difference", "opponents_strength", "wins"]


class TieBreakWords(NamedTuple):
    """A tie-break's name within a sentence, and its label as a choice on the director's form."""

    name: str
    label: str


# In the order of the form.
TIE_BREAKS: dict[TieBreak, TieBreakWords] = {
    "head_to_head": TieBreakWords("head to head", "Who beat whom"),
    "point_difference": TieBreakWords("point difference", "Points for, less points against"),
    "points_for": TieBreakWords("points", "Total points"),
    "wins": TieBreakWords("wins", "Wins"),
    "opponents_strength": TieBreakWords("opponents\u2019 strength", "The opponents' strength"),
}
