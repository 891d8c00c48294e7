"""Adding up a night from its sheets, by the rules in the manual, with none of Meldhall's code."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import floor

from tests.paper.sheets import is_individual, is_knockout

FIGURES = (
    "played",
    "wins",
    "draws",
    "losses",
    "byes",
    "unfinished",
    "points",
    "difference",
    "adjusted",
)


@dataclass
class Row:
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    unfinished: int = 0
    points: int = 0
    difference: int = 0
    adjusted: int = 0
    opponents_strength: int = 0
    left_out: bool = False
    rank: int | None = None
    flight_rank: int | None = None
    opponents: list = field(default_factory=list)
    rounds_without_opponents: int = 0
    # By opponent: two for a win, one for a draw.
    earned: dict = field(default_factory=dict)
    # By match that they came to: the points and the wins that it brought.
    by_match: dict = field(default_factory=dict)

    def note_share(self, match):
        """Put down to this match whatever has been added since the last, if they came to it."""
        if self.played + self.rounds_without_opponents > len(self.by_match):
            shares = self.by_match.values()
            self.by_match[match.id] = (
                self.points - sum(points for points, _ in shares),
                self.wins + Fraction(self.draws, 2) - sum(wins for _, wins in shares),
            )

    def meet(self, opponent, earned):
        self.earned[opponent] = self.earned.get(opponent, 0) + earned


def mean(figures):
    return floor(Fraction(sum(figures), len(figures)) + Fraction(1, 2)) if figures else 0


def main_score(terms, row):
    return row.points if terms["rank_by"] == "points" else 2 * row.wins + row.draws


def stage_table(night, stage):
    """A row for each entrant. A knockout's rows have no rank.

    Each flight is added up as a contest of its own, and is placed below all of the flights above.
    """
    table = {}
    for flight in sorted({stage.flights.get(entrant) for entrant in stage.groups}):
        rows = _flight_table(night, stage, flight)
        for row in rows.values() if flight and not is_knockout(stage.terms) else ():
            row.flight_rank, row.rank = row.rank, row.rank + len(table)
        table |= rows
    return table


def _flight_table(night, stage, flight):
    terms = stage.terms
    rows = {entrant: Row() for entrant in stage.groups if stage.flights.get(entrant) == flight}
    theirs = [match for match in stage.matches.values() if stage.flight_of(match) == flight]
    over = night.ended or night.too_few_left or stage is not night.stages[-1]
    rounds = _rounds_that_count(night, stage, theirs, over)
    for entrant in rows.keys() & _early_leavers(night, stage, rounds if over else None):
        rows[entrant].left_out = True
    matches = [
        match
        for match in theirs
        if match.round in rounds and not any(rows[e].left_out for e in match.entrants)
    ]
    worth = _Averages(terms, matches)
    for match in matches:
        settled = over or is_knockout(terms) or stage.is_complete(match.round)
        if match.kind in ("played", "cut short"):
            _add_scores(rows, match, worth)
        elif match.kind == "unfinished":
            for entrant in match.entrants if over and not is_knockout(terms) else ():
                rows[entrant].draws += 1
                rows[entrant].unfinished += 1
                rows[entrant].rounds_without_opponents += 1
                rows[entrant].points += worth.own_average(entrant, match.round)
        elif settled:
            _add_free_round(rows, match, worth)
        for entrant in match.entrants:
            rows[entrant].note_share(match)
    _add_strength(terms, rows)
    # These come last, so that they are in no average and in no opponent's strength.
    for line in night.adjustments:
        row = rows.get(line.entrant)
        if row and (line.stage, line.players) == (stage.number, night.players[line.entrant]):
            row.adjusted += line.points
            row.points += line.points
            row.difference += line.points
    if not is_knockout(terms):
        for group in set(stage.groups.values()):
            _rank(terms, {e: row for e, row in rows.items() if stage.groups[e] == group})
    return rows


def _rounds_that_count(night, stage, matches, over):
    rounds = range(1, stage.seated + 1)
    last = night.counted_rounds if stage is night.stages[-1] else None
    if is_knockout(stage.terms) or not over:
        return rounds
    return [
        number
        for number in rounds
        if (last is None or number <= last)
        and (
            all(m.done for m in matches if m.round == number)
            or any(m.kind in ("played", "cut short") for m in matches if m.round == number)
        )
    ]


def _early_leavers(night, stage, final_rounds):
    """In a round robin, those who play under half of their matches."""
    for entrant in stage.groups if stage.terms["format"] == "round_robin" else ():
        theirs = [m for m in stage.matches.values() if entrant in m.entrants and not m.bye]
        if final_rounds is not None:
            theirs = [match for match in theirs if match.round in final_rounds]
        missed = [m for m in theirs if m.kind == "walkover" and entrant in m.absent]
        if final_rounds is None and entrant in night.away:
            missed += [match for match in theirs if match.round > stage.seated]
        if 2 * len(missed) > len(theirs):
            yield entrant


def _counted_scores(match):
    """A side that gives up never scores above the others."""
    totals = [0] * len(match.sides)
    for game, scores, _ in match.finished:
        for side, score in enumerate(scores):
            totals[side] += min(scores) if side == game.forfeiter else score
    gone = [bool(set(side) & set(match.absent)) for side in match.sides]
    return [min(totals) if left else total for total, left in zip(totals, gone, strict=True)]


def _gave_up(match, side):
    walked_out = any(game.forfeiter == side for game, _, _ in match.finished)
    return walked_out or bool(set(match.sides[side]) & set(match.absent))


class _Averages:
    def __init__(self, terms, matches):
        self.terms, self.matches = terms, matches
        self.played = [match for match in matches if match.kind == "played"]

    def round_average(self, number):
        return mean([score for m in self.played if m.round == number for score in m.totals])

    def own_average(self, entrant, number):
        played, given_up = [], []
        for match in self.matches:
            for side in (n for n, each in enumerate(match.sides) if entrant in each):
                if match.kind == "played":
                    played.append(match.totals[side])
                elif match.kind == "cut short" and _gave_up(match, side):
                    given_up.append(_counted_scores(match)[side])
        usual = mean(played) if played else self.round_average(number)
        some = (c for n in range(len(given_up)) for c in combinations(given_up, n + 1))
        return min([usual, *(mean([*played, *each]) for each in some)])

    def bye(self, entrant, number):
        choice = 0 if is_knockout(self.terms) else self.terms["bye"]
        if choice == "own_average":
            return self.own_average(entrant, number)
        if choice == "round_average":
            return self.round_average(number)
        if choice == "win":
            return mean([max(match.totals) for match in self.played if match.round == number])
        return choice


def _add_scores(rows, match, worth):
    scores, sides = _counted_scores(match), range(len(match.sides))

    def standing(side):
        return side == match.winner, not _gave_up(match, side), scores[side] * (len(sides) > 2)

    for side in sides:
        others = [other for other in sides if other != side]
        top = standing(side) == max(map(standing, sides)) and not _gave_up(match, side)
        for entrant in match.sides[side]:
            row = rows[entrant]
            row.played += 1
            row.points += scores[side]
            row.difference += scores[side] - mean([scores[other] for other in others])
            if match.kind == "cut short" and not _gave_up(match, side):
                row.points += max(0, worth.bye(entrant, match.round) - scores[side])
            if side == match.winner:
                row.wins += 1
            elif top:
                row.draws += 1
            else:
                row.losses += 1
            for other in others:
                ours, theirs = standing(side), standing(other)
                for opponent in match.sides[other]:
                    row.opponents.append(opponent)
                    row.meet(opponent, 2 if ours > theirs else int(ours == theirs))


def _add_free_round(rows, match, worth):
    came = [entrant for entrant in match.entrants if entrant not in match.absent]
    for entrant in came:
        row = rows[entrant]
        row.points += worth.bye(entrant, match.round)
        row.rounds_without_opponents += 1
        if match.bye:
            row.byes += 1
            row.wins += match.terms["bye"] == "win"
        elif match.winner is not None and entrant in match.sides[match.winner]:
            row.wins += 1
            for absentee in match.absent:
                row.meet(absentee, 2)
    for absentee in () if match.bye else match.absent:
        rows[absentee].losses += 1
        for entrant in came:
            rows[absentee].meet(entrant, 0)


def _add_strength(terms, rows):
    for row in rows.values():
        faced = sum(main_score(terms, rows[opponent]) for opponent in row.opponents)
        free = 0 if is_knockout(terms) else row.rounds_without_opponents
        if row.played:
            faced += floor(Fraction(faced * free, row.played) + Fraction(1, 2))
        else:
            faced = free * main_score(terms, row) * (2 if is_individual(terms) else 1)
        row.opponents_strength = faced


def _rank(terms, rows):
    keys = {entrant: (not row.left_out, main_score(terms, row)) for entrant, row in rows.items()}
    for tie_break in terms["tie_breaks"]:
        keys = {
            entrant: (
                *key,
                _tie_break(tie_break, rows, entrant, [e for e in keys if keys[e] == key]),
            )
            for entrant, key in keys.items()
        }
    for entrant, row in rows.items():
        row.rank = 1 + sum(key > keys[entrant] for key in keys.values())
        # Early leavers share the last place, whatever bonuses they were given.
        if row.left_out:
            row.rank = 1 + sum(not each.left_out for each in rows.values())


def _tie_break(name, rows, entrant, level):
    row = rows[entrant]
    if name == "head_to_head":
        all_met = all(other in rows[one].earned for one, other in combinations(level, 2))
        return sum(row.earned.get(other, 0) for other in level) if all_met else 0
    return {
        "points_for": row.points,
        "point_difference": row.difference,
        "opponents_strength": row.opponents_strength,
        "wins": 2 * row.wins + row.draws,
    }[name]


def claims_to_advance(night, stage):
    """For each entrant who stayed to the end of a stage, their claim. The lowest go on.

    Those who are level in a group could have any of the places that they share, so each has a
    best claim and a worst.
    """
    rows = stage_table(night, stage)
    away = night.away if stage.away_at_end is None else stage.away_at_end
    here = [entrant for entrant in rows if entrant not in away]

    def a_match(row):
        matches = max(1, row.wins + row.draws + row.losses)
        return -Fraction(main_score(stage.terms, row), matches), -Fraction(row.difference, matches)

    claims = {}
    for entrant in here:
        row, group = rows[entrant], stage.groups[entrant]
        mates = [rows[each] for each in here if stage.groups[each] == group]
        ahead = sum(mate.rank < row.rank for mate in mates)
        level = sorted(a_match(m) if group else () for m in mates if m.rank == row.rank)
        claims[entrant] = (
            (row.left_out, ahead + 1, level[0]),
            (row.left_out, ahead + len(level), level[-1]),
        )
    return claims
