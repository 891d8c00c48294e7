"""Adding up a season's nights, and ranking the sums."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from meldhall_engine.season.night import NightScore, NightScores, Team
from meldhall_engine.season.terms import Ranking, SeasonTerms


class SeasonRow(NamedTuple):
    """One team's row in a season's standings.

    `rank` is None for a team that is short of the minimum. `score` is exact.
    """

    team: Team
    rank: int | None
    score: Fraction
    # By night, what it is worth; and the nights that are not among the team's best.
    figures: dict[str, float]
    dropped: frozenset[str]


def season_standings(
    terms: SeasonTerms, nights: Mapping[str, NightScores], ranking: Ranking
) -> list[SeasonRow]:
    """Rank the teams, best first. Equals share a rank, and the unranked come last.

    `nights` are by id, earliest first.
    """
    figures: dict[Team, dict[str, float]] = defaultdict(dict)
    for id_, night in nights.items():
        for score in night.of(ranking):
            if (figure := night_value(terms, score, night.field)) is not None:
                figures[score.team][id_] = figure
    rows = [_added_up(terms, team, theirs) for team, theirs in figures.items()]
    rows.sort(key=lambda row: row.score, reverse=True)

    ranked: list[SeasonRow] = []
    unranked = []
    for row in rows:
        if len(row.figures) < (terms.minimum or 0):
            unranked.append(row)
        elif ranked and ranked[-1].score == row.score:
            ranked.append(row._replace(rank=ranked[-1].rank))
        else:
            ranked.append(row._replace(rank=len(ranked) + 1))
    return ranked + unranked


def night_value(terms: SeasonTerms, score: NightScore, field: int) -> float | None:
    """Return what a night is worth in this season, or None if it does not record that."""
    if terms.rank_by == "wins":
        return score.wins
    if terms.rank_by != "place_points":
        return score.points
    if score.place is not None:
        return terms.points_for(score.place, field)
    return score.place_points


def _added_up(terms: SeasonTerms, team: Team, figures: dict[str, float]) -> SeasonRow:
    best_first = sorted(figures, key=figures.__getitem__, reverse=True)
    counted = best_first[: terms.best]
    # Wholes and halves, which a float adds exactly.
    total = Fraction(sum(map(figures.__getitem__, counted)))
    score = total / len(counted) if terms.rank_by == "average" else total
    return SeasonRow(team, None, score, figures, frozenset(best_first[len(counted) :]))
