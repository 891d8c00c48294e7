"""What a director can decide about a game, in the form that games and matches apply."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from meldhall_engine.core.seats import Seat, Side

RulingType = Literal["stands", "penalty", "adjust", "void", "forfeit"]
_Seconds = Annotated[int, Meta(ge=1, le=31_536_000)]


class DisputeTerms(Struct, frozen=True, forbid_unknown_fields=True):
    """How long there is to dispute a game once it ends, to rule, and to appeal a ruling."""

    file_seconds: _Seconds = 3600
    rule_seconds: _Seconds = 86_400
    appeal_seconds: _Seconds = 3600


class Ruling(Struct, frozen=True, kw_only=True):
    """With no `hand` it is about the whole game. `seat` is the player found at fault."""

    type: RulingType
    hand: int | None = None
    # Added to the sides' scores, by a penalty or an adjustment.
    points: dict[Side, int] = {}
    seat: Seat | None = None
    trick: int | None = None


def with_points(scores: dict[Side, int], rulings: Iterable[Ruling]) -> dict[Side, int]:
    """Add the points of penalties and adjustments to the scores.

    A hand has one penalty however often it is disputed, and the latest stands.
    """
    rulings = list(rulings)
    penalties = {ruling.hand: ruling for ruling in rulings if ruling.type == "penalty"}
    for ruling in (*penalties.values(), *(r for r in rulings if r.type == "adjust")):
        scores = {side: score + ruling.points.get(side, 0) for side, score in scores.items()}
    return scores
