"""What each entrant has won and scored in a stage."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from meldhall_engine.tournament.state import Match, Progress, Tournament


@dataclass
class Totals:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    bye_points: int = 0
    difference: int = 0
    scores: list[int] = field(default_factory=list)
    opponents: list[str] = field(default_factory=list)
    # Two for a win over that opponent, and one for a draw.
    earned_from: Counter[str] = field(default_factory=Counter)

    @property
    def points(self) -> int:
        return sum(self.scores) + self.bye_points

    @property
    def half_wins(self) -> int:
        return 2 * self.wins + self.draws


def totals_in(tournament: Tournament, stage: Progress) -> dict[str, Totals]:
    totals = {entrant: Totals() for entrant in stage.seeding}
    everybody: dict[int, list[int]] = defaultdict(list)
    winners: dict[int, list[int]] = defaultdict(list)
    idle: list[tuple[Totals, int]] = []
    for match in tournament.matches_in(stage):
        if match.status != "done":
            continue
        if match.is_bye or match.absent or match.points is None:
            idle += ((each, match.round) for each in _add_unplayed(totals, stage, match))
            continue
        _add_played(totals, match, match.points)
        everybody[match.round] += match.points
        winners[match.round].append(max(match.points))

    bye = stage.terms.bye
    for each, round_ in idle:
        if isinstance(bye, int):
            each.bye_points += bye
        else:
            like = {"win": winners[round_], "own_average": each.scores}.get(bye or "")
            each.bye_points += _mean(like or everybody[round_])
    return totals


def _mean(scores: list[int]) -> int:
    """To the nearest point, halves up."""
    return (2 * sum(scores) + len(scores)) // (2 * len(scores)) if scores else 0


def _add_played(totals: dict[str, Totals], match: Match, points: tuple[int, ...]) -> None:
    def standing(side: int) -> tuple[bool, int]:
        # Of three, the two who did not win are placed by their points.
        return side == match.winner, points[side] if len(points) > 2 else 0

    for side, lineup in enumerate(match.sides):
        others = [other for other in range(len(points)) if other != side]
        drew = match.winner is None and all(standing(side) >= standing(other) for other in others)
        for each in map(totals.__getitem__, lineup or ()):
            each.wins += side == match.winner
            each.draws += drew
            each.losses += side != match.winner and not drew
            each.scores.append(points[side])
            each.difference += points[side] - _mean([points[other] for other in others])
            for other in others:
                ours, theirs = standing(side), standing(other)
                for opponent in match.sides[other] or ():
                    each.opponents.append(opponent)
                    each.earned_from[opponent] += (ours > theirs) + (ours >= theirs)


def _add_unplayed(totals: dict[str, Totals], stage: Progress, match: Match) -> list[Totals]:
    """Gives those who came and had no game. They score the points of a bye."""
    absent = match.absent
    came = [entrant for entrant in match.entrants if entrant not in absent]
    if match.is_bye:
        for each in map(totals.__getitem__, came):
            each.byes += 1
            each.wins += stage.terms.bye == "win"
    else:
        for entrant in absent:
            totals[entrant].losses += 1
            totals[entrant].earned_from.update(dict.fromkeys(came, 0))
        for entrant in () if match.winner is None else match.sides[match.winner] or ():
            totals[entrant].wins += 1
            totals[entrant].earned_from.update(dict.fromkeys(absent, 2))
    return [totals[entrant] for entrant in came]
