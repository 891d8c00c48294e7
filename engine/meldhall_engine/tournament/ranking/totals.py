"""Adding up what each entrant has won and scored in a stage."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from meldhall_engine.tournament.formats.format import ByeScore
from meldhall_engine.tournament.ranking.counting import counted_matches
from meldhall_engine.tournament.state import Match, StageState, Tournament


class Share(NamedTuple):
    """What one match added to an entrant's totals."""

    points: int = 0
    half_wins: int = 0


@dataclass
class Totals:
    """One entrant's running totals in a stage."""

    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    unfinished: int = 0
    points: int = 0
    difference: int = 0
    left_out: bool = False
    # The sum of their bonuses and penalties, which `points` and `difference` include.
    adjusted: int = 0
    # By match, what they scored where they were there and had no game to finish.
    awarded: dict[str, int] = field(default_factory=dict)
    # By match, for each one that they came to. A season splits these among an entrant's players.
    shares: dict[str, Share] = field(default_factory=dict)
    # The scores of matches that were played to the end, which averages are made of.
    scores: list[int] = field(default_factory=list)
    # Those of matches that they forfeited part way, which can only lower their average.
    forfeited: list[int] = field(default_factory=list)
    opponents: list[str] = field(default_factory=list)
    # Two for a win over that opponent, and one for a draw.
    earned_from: dict[str, int] = field(default_factory=dict)

    def earn(self, opponent: str, half_wins: int) -> None:
        self.earned_from[opponent] = self.earned_from.get(opponent, 0) + half_wins

    def award(self, match: Match, points: int) -> None:
        """Credit points for a match in which the entrant had no game to finish."""
        self.awarded[match.id] = points
        self.credit(match, points)

    def credit(
        self, match: Match, points: int = 0, *, won: bool = False, drew: bool = False
    ) -> None:
        self.points += points
        self.wins += won
        self.draws += drew
        earlier_points, half_wins = self.shares.get(match.id, (0, 0))
        self.shares[match.id] = Share(earlier_points + points, half_wins + 2 * won + drew)

    def adjust(self, points: int) -> None:
        self.adjusted += points
        self.points += points
        self.difference += points

    @property
    def unplayed(self) -> int:
        """The number of matches in which the entrant was there and had no game to finish."""
        return len(self.awarded)

    @property
    def half_wins(self) -> int:
        return 2 * self.wins + self.draws


class _Averages:
    """What a round without a full game is worth, from the matches that were played to the end."""

    def __init__(self, unit: int) -> None:
        self._unit = unit
        # By flight and round.
        self._everybody: dict[tuple[int | None, int], list[int]] = defaultdict(list)
        self._winners: dict[tuple[int | None, int], list[int]] = defaultdict(list)

    def add(self, match: Match, points: Sequence[int]) -> None:
        round_ = match.flight, match.round
        self._everybody[round_] += points
        self._winners[round_].append(max(points))

    def worth(self, bye: ByeScore | None, totals: Totals, match: Match) -> int:
        """Return what this entrant scores for a round without a full game."""
        round_ = match.flight, match.round
        if isinstance(bye, int):
            return bye
        like = {"win": self._winners[round_], "own_average": totals.scores}.get(bye or "")
        average = rounded_mean(like or self._everybody[round_], self._unit)
        worst_first = sorted(totals.forfeited) if bye == "own_average" else []
        for count in range(1, len(worst_first) + 1):
            average = min(average, rounded_mean(totals.scores + worst_first[:count], self._unit))
        return average


def totals_in(tournament: Tournament, stage: StageState) -> dict[str, Totals]:
    """Add up each entrant's matches in a stage, with what byes and unfinished games score."""
    counted, bye = counted_matches(tournament, stage), stage.terms.bye
    totals = {id_: Totals(left_out=id_ in counted.left_out) for id_ in stage.seeding}
    in_tens = tournament.setup.rules.scale == "tens" and stage.standings_revision > 1
    averages = _Averages(10 if in_tens else 1)
    stayed: list[tuple[Totals, int, Match]] = []
    for match, kind in counted.matches:
        if kind == "cut_short":
            stayed += ((*each, match) for each in _add_cut_short(totals, match))
        elif kind == "played" and (points := match.points):
            _add_played(totals, match, points)
            averages.add(match, points)
            for side, score in zip(match.sides, points, strict=True):
                for entrant in side or ():
                    totals[entrant].scores.append(score)

    for each, score, match in stayed:
        each.credit(match, max(0, averages.worth(bye, each, match) - score))
    for match, kind in counted.matches:
        if kind == "unplayed":
            for each in _add_unplayed(totals, stage, match):
                each.award(match, averages.worth(bye, each, match))
        elif kind == "unfinished":
            for each in map(totals.__getitem__, match.entrants):
                each.unfinished += 1
                each.credit(match, drew=True)
                each.award(match, averages.worth("own_average", each, match))
    for adjustment in tournament.counted_adjustments():
        if adjustment.stage == stage.number and adjustment.entrant in totals:
            totals[adjustment.entrant].adjust(adjustment.points)
    return totals


def rounded_mean(scores: Sequence[int], unit: int = 1) -> int:
    return divide_rounded(sum(scores), len(scores) * unit) * unit if scores else 0


def divide_rounded(dividend: int, divisor: int) -> int:
    """Divide to the nearest whole number, halves up."""
    return (2 * dividend + divisor) // (2 * divisor)


def _add_played(
    totals: dict[str, Totals], match: Match, points: tuple[int, ...], gave_up: Collection[int] = ()
) -> None:
    """Add a match that was played to its entrants' totals."""
    winner, sides = match.winner, match.sides
    # Of three, the two who did not win are placed by their points.
    merit = list(points) if len(points) > 2 else [0, 0]
    for side in gave_up:
        merit[side] = min(0, *points) - 1
    if winner is not None:
        merit[winner] = max(merit) + 1
    for side, ours in enumerate(merit):
        against = (
            points[1 - side]
            if len(points) == 2
            else rounded_mean(points[:side] + points[side + 1 :])
        )
        for entrant in sides[side] or ():
            each = totals[entrant]
            won = side == winner
            drew = not won and ours == max(merit) and side not in gave_up
            each.credit(match, points[side], won=won, drew=drew)
            each.losses += not (won or drew)
            each.played += 1
            each.difference += points[side] - against
            for other, theirs in enumerate(merit):
                if other != side:
                    for opponent in sides[other] or ():
                        each.opponents.append(opponent)
                        each.earn(opponent, (ours > theirs) + (ours >= theirs))


def _add_cut_short(totals: dict[str, Totals], match: Match) -> list[tuple[Totals, int]]:
    """Add a match that was forfeited part way, and return who stayed, with their scores.

    A side that forfeits scores no more than any other.
    """
    games, absent = match.games_played, set(match.absent)
    sums = [
        sum(min(game.scores) if game.absent == side else game.scores[side] for game in games)
        for side in range(len(match.sides))
    ]
    left = {side for side, entrants in enumerate(match.sides) if absent & {*(entrants or ())}}
    points = tuple(min(sums) if side in left else score for side, score in enumerate(sums))
    gave_up = left | {game.absent for game in games if game.absent is not None}
    _add_played(totals, match, points, gave_up)
    stayed = []
    for side, entrants in enumerate(match.sides):
        for each in map(totals.__getitem__, entrants or ()):
            if side in gave_up:
                each.forfeited.append(points[side])
            else:
                stayed.append((each, points[side]))
    return stayed


def _add_unplayed(totals: dict[str, Totals], stage: StageState, match: Match) -> list[Totals]:
    """Add a bye or a walkover, and return those who came. They score the points of a bye."""
    absent = match.absent
    came = [entrant for entrant in match.entrants if entrant not in absent]
    if match.is_bye:
        for each in map(totals.__getitem__, came):
            each.byes += 1
            each.credit(match, won=stage.terms.bye == "win")
    else:
        for entrant in absent:
            totals[entrant].losses += 1
            for opponent in came:
                totals[entrant].earn(opponent, 0)
        for entrant in () if match.winner is None else match.sides[match.winner] or ():
            totals[entrant].credit(match, won=True)
            for opponent in absent:
                totals[entrant].earn(opponent, 2)
    return [totals[entrant] for entrant in came]
