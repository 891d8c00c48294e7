"""A night from before Meldhall: one column of the club's old spreadsheet."""

from bisect import bisect_right
from typing import Literal

from msgspec import Struct

from meldhall_engine.season.night import NightScore, NightScores, PersonOf, Team, sorted_team
from meldhall_engine.season.terms import SeasonRankBy

# What the figures of a spreadsheet are.
Figures = Literal["points", "wins", "places", "place_points"]

# For each way of ranking a season, the figures from which it can be worked out.
USABLE_FIGURES: dict[SeasonRankBy, tuple[Figures, ...]] = {
    "points": ("points",),
    "average": ("points",),
    "wins": ("wins",),
    "place_points": ("places", "place_points", "points"),
}


class ImportedNight(Struct, frozen=True):
    """One night's figures, as they were imported.

    Each of `rows` is a player or a partnership, and their figure as the club wrote it.
    """

    figures: Figures
    rows: tuple[tuple[Team, float], ...]

    @property
    def players(self) -> list[str]:
        return [player for team, _ in self.rows for player in team]

    def scores(self, person_of: PersonOf, unit: int) -> NightScores:
        """`unit` is 10 for a club that writes its points in tens."""
        best: dict[Team, float] = {}
        # Two rows for one person are one night written down twice, so they are not added up.
        for team, figure in sorted(self.rows, key=self._merit, reverse=True):
            best.setdefault(sorted_team(map(person_of, team)), figure)
        ascending = sorted(best.values())

        def score(team: Team, figure: float) -> NightScore:
            match self.figures:
                case "points":
                    ahead = len(ascending) - bisect_right(ascending, figure)
                    return NightScore(team, points=int(figure) * unit, place=ahead + 1)
                case "wins":
                    return NightScore(team, wins=figure)
                case "places":
                    return NightScore(team, place=int(figure))
                case "place_points":
                    return NightScore(team, place_points=figure)

        players: dict[str, NightScore] = {}
        for team, figure in best.items():
            for player in team:
                players.setdefault(player, score((player,), figure))
        partnerships = tuple(score(team, figure) for team, figure in best.items() if team[1:])
        last_place = int(max(ascending, default=0)) if self.figures == "places" else 0
        return NightScores(tuple(players.values()), partnerships, max(len(best), last_place), unit)

    def _merit(self, row: tuple[Team, float]) -> float:
        return -row[1] if self.figures == "places" else row[1]
