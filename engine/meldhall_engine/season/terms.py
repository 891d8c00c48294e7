"""How a season is ranked."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from meldhall_engine.refusals import Invalid

SeasonRankBy = Literal["points", "average", "wins", "place_points"]
# Whose table it is. Both are kept for every season.
Ranking = Literal["players", "partnerships"]

MOST_NIGHTS = 1000
MOST_PLACES = 200
MOST_PLACE_POINTS = 100_000

Best = Annotated[
    int, Meta(ge=1, le=MOST_NIGHTS, description="Only each player's best so many nights count.")
]
Minimum = Annotated[int, Meta(ge=0, le=MOST_NIGHTS, description="The nights needed for a rank.")]
PlacePoints = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MOST_PLACE_POINTS)], ...],
    Meta(
        max_length=MOST_PLACES,
        description="For first place, second and so on. Every later place gets the last figure. "
        "With none, the winner of a night of 12 gets 12, and the last gets 1.",
    ),
]


class SeasonTerms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rank_by: SeasonRankBy = "points"
    best: Best | None = None
    minimum: Minimum | None = None
    place_points: PlacePoints = ()

    def points_for(self, place: int, field: int) -> int:
        """Return the place points for finishing there, on a night of `field` entrants."""
        if self.place_points:
            return self.place_points[min(place, len(self.place_points)) - 1]
        return field + 1 - place


def check_terms(terms: SeasonTerms) -> None:
    if list(terms.place_points) != sorted(terms.place_points, reverse=True):
        detail = "List the place points from first place down. No place gets more than one above."
        raise Invalid("wrong_place_points", detail)
