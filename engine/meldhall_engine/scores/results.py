"""How a game came out, in the one form that tournaments and ratings read."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.rules import Rules

# A game that stays level is won on "seeding", and rated as the draw that it was.
ResultEnding = Literal["played", "seeding", "abandoned", "no_show"]


class Result(Struct, frozen=True, kw_only=True):
    """The result of one game: its sides, their scores and the winner.

    A later revision of the same `id` replaces an earlier one, in whatever order they arrive.
    """

    id: str
    revision: int
    at: int
    sides: tuple[tuple[str, ...], ...]
    # Empty for an imported game whose score is not known.
    scores: tuple[int, ...]
    # An index into `sides`, or None for a draw. Going out as bidders can beat a higher score.
    winner: int | None
    span: int
    ending: ResultEnding = "played"
    # The side that abandoned the game or never came. A no-show with none is everybody's.
    absent: int | None = None
    void: bool = False
    # What each side's cards were worth, in points. Only a pool's copy of an online game has it.
    luck: tuple[int, ...] | UnsetType = UNSET
    # What stands in for that with real cards: each side's meld beyond the usual, from its sheet.
    extra_meld: tuple[int, ...] | UnsetType = UNSET


def full_win_margin(rules: Rules) -> int:
    """Return the margin that counts as a complete win: the target, or every trick point."""
    return all_trick_points(rules) * rules.hands or rules.target
