"""What each entrant has won and scored in a stage."""

from collections import defaultdict
from collections.abc import Sequence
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
    earned_from: dict[str, int] = field(default_factory=dict)

    def earn(self, opponent: str, half_wins: int) -> None:
        self.earned_from[opponent] = self.earned_from.get(opponent, 0) + half_wins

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
        points = match.points
        if points is None or match.absent:
            idle += ((each, match.round) for each in _add_unplayed(totals, stage, match))
            continue
        _add_played(totals, match, points)
        everybody[match.round] += points
        winners[match.round].append(max(points))

    bye = stage.terms.bye
    for each, round_ in idle:
        if isinstance(bye, int):
            each.bye_points += bye
        else:
            like = {"win": winners[round_], "own_average": each.scores}.get(bye or "")
            each.bye_points += _mean(like or everybody[round_])
    return totals


def _mean(scores: Sequence[int]) -> int:
    """To the nearest point, halves up."""
    return (2 * sum(scores) + len(scores)) // (2 * len(scores)) if scores else 0


def _add_played(totals: dict[str, Totals], match: Match, points: tuple[int, ...]) -> None:
    winner, sides = match.winner, match.sides
    # Of three, the two who did not win are placed by their points.
    merit = list(points) if len(points) > 2 else [0, 0]
    if winner is not None:
        merit[winner] = max(merit) + 1
    for side, ours in enumerate(merit):
        against = (
            points[1 - side] if len(points) == 2 else _mean(points[:side] + points[side + 1 :])
        )
        for entrant in sides[side] or ():
            each = totals[entrant]
            if side == winner:
                each.wins += 1
            elif ours == max(merit):
                each.draws += 1
            else:
                each.losses += 1
            each.scores.append(points[side])
            each.difference += points[side] - against
            for other, theirs in enumerate(merit):
                if other != side:
                    for opponent in sides[other] or ():
                        each.opponents.append(opponent)
                        each.earn(opponent, (ours > theirs) + (ours >= theirs))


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
            for opponent in came:
                totals[entrant].earn(opponent, 0)
        for entrant in () if match.winner is None else match.sides[match.winner] or ():
            totals[entrant].wins += 1
            for opponent in absent:
                totals[entrant].earn(opponent, 2)
    return [totals[entrant] for entrant in came]
