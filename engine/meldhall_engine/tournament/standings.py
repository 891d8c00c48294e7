"""Ranks: in a knockout by how far each entrant has gone, and otherwise by wins or points."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.tournament.events import Standing
from meldhall_engine.tournament.setup import TieBreak
from meldhall_engine.tournament.state import Progress, Tournament
from meldhall_engine.tournament.totals import Totals, totals_in


class _Level(NamedTuple):
    """Entrants who cannot be told apart, and the tie-break that set them apart from the rest."""

    entrants: list[str]
    decided_by: TieBreak | None = None


def standings(tournament: Tournament) -> list[Standing]:
    """Those in the latest stage, and below them those who went out in each one before it."""
    if not tournament.stages:
        here = (id_ for id_ in tournament.entrants if not tournament.is_away(id_))
        return [Standing(entrant=id_, rank=1) for id_ in here]
    table = stage_standings(tournament, tournament.stage)
    later = tournament.stage
    for stage in reversed(tournament.stages[:-1]):
        rows = [row for row in stage.frozen or () if row.entrant not in later.fed_by]
        rows.sort(key=lambda row: row.rank)
        for _, level in groupby(rows, key=lambda row: row.rank):
            rank = len(table) + 1
            table += [replace(row, rank=rank) for row in level]
        later = stage
    return table


def stage_standings(tournament: Tournament, stage: Progress) -> list[Standing]:
    """Group by group. Those who are level are listed by seed."""
    if stage.frozen is not None:
        return list(stage.frozen)
    totals = totals_in(tournament, stage)
    scores = {id_: main_score(stage, each) for id_, each in totals.items()}
    strength = {id_: sum(map(scores.__getitem__, each.opponents)) for id_, each in totals.items()}
    if stage.terms.is_knockout:
        ranked = _by_progress(tournament, stage)
    else:
        groups: dict[int, list[str]] = defaultdict(list)
        for id_ in stage.seeding:
            groups[stage.groups.get(id_, 0)].append(id_)
        ranked = [
            each
            for number in sorted(groups)
            for each in _numbered(_by_score(stage, totals, strength, groups[number]))
        ]
    return [
        Standing(
            entrant=id_,
            rank=rank,
            stage=stage.number,
            group=stage.groups.get(id_),
            played=len(totals[id_].scores),
            wins=totals[id_].wins,
            draws=totals[id_].draws,
            losses=totals[id_].losses,
            byes=totals[id_].byes,
            points=totals[id_].points,
            difference=totals[id_].difference,
            opponents_strength=strength[id_],
            decided_by=level.decided_by,
        )
        for rank, level in ranked
        for id_ in level.entrants
    ]


def main_score(stage: Progress, totals: Totals | Standing) -> int:
    """Total points, or two for a win and one for a draw."""
    return totals.points if stage.terms.rank_by == "points" else 2 * totals.wins + totals.draws


def _split(entrants: Iterable[str], score: Callable[[str], int]) -> list[list[str]]:
    best_first = sorted(entrants, key=score, reverse=True)
    return [list(level) for _, level in groupby(best_first, key=score)]


def _numbered(levels: Iterable[_Level]) -> Iterator[tuple[int, _Level]]:
    rank = 1
    for level in levels:
        yield rank, level
        rank += len(level.entrants)


def _by_progress(tournament: Tournament, stage: Progress) -> list[tuple[int, _Level]]:
    places: dict[str, int] = {}
    for match in tournament.matches_in(stage):
        for side, lineup in enumerate(match.sides):
            beaten = match.status == "done" and side != match.winner
            places.update(dict.fromkeys(lineup or (), (match.places or (1, 1))[beaten]))
    levels = [_Level(level) for level in _split(stage.seeding, lambda id_: -places[id_])]
    if tournament.ending or all(match.status == "done" for match in tournament.matches_in(stage)):
        return list(_numbered(levels))
    # Those put out in a round take the place behind all who get through it, whenever they do.
    return [(places[level.entrants[0]], level) for level in levels]


def _by_score(
    stage: Progress, totals: dict[str, Totals], strength: dict[str, int], entrants: list[str]
) -> list[_Level]:
    def score(tie_break: TieBreak, tied: Sequence[str]) -> Callable[[str], int]:
        if tie_break == "head_to_head":
            # Unless all have met, some have had more chances to earn than others.
            met = all(other in totals[one].earned_from for one, other in combinations(tied, 2))
            return lambda id_: sum(totals[id_].earned_from.get(e, 0) for e in tied) if met else 0
        if tie_break == "opponents_strength":
            return strength.__getitem__
        name = {"points_for": "points", "point_difference": "difference", "wins": "half_wins"}
        return lambda id_: getattr(totals[id_], name[tie_break])

    levels = [_Level(each) for each in _split(entrants, lambda id_: main_score(stage, totals[id_]))]
    for tie_break in stage.terms.tie_breaks or ():
        finer = []
        for level in levels:
            tied = level.entrants
            parts = _split(tied, score(tie_break, tied)) if len(tied) > 1 else []
            finer += [_Level(part, tie_break) for part in parts] if len(parts) > 1 else [level]
        levels = finer
    return levels
