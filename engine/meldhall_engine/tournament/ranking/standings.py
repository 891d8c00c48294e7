"""Ranking entrants: in a knockout by how far each has gone, and otherwise by wins or points."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.tournament.events import Standing
from meldhall_engine.tournament.ranking.counting import counted_matches
from meldhall_engine.tournament.ranking.totals import Totals, divide_rounded, totals_in
from meldhall_engine.tournament.state import StageState, Tournament
from meldhall_engine.tournament.tie_breaks import TieBreak


class _TiedEntrants(NamedTuple):
    """Entrants who cannot be told apart, and the tie-break that set them apart from the rest."""

    entrants: list[str]
    decided_by: TieBreak | None = None


def standings(tournament: Tournament) -> list[Standing]:
    """Rank everybody: those in the latest stage, then those who went out in each one before."""
    if not tournament.stages:
        here = (id_ for id_ in tournament.entrants if not tournament.is_away(id_))
        return [Standing(entrant=id_, rank=1) for id_ in here]
    later = deciding_stage(tournament)
    table = stage_standings(tournament, later)
    for stage in reversed(tournament.stages[: later.number - 1]):
        rows = [row for row in stage.frozen or () if row.entrant not in later.fed_by]
        for _, level in groupby(sorted(rows, key=_place_key), key=_place_key):
            rank = len(table) + 1
            table += [replace(row, rank=rank) for row in level]
        later = stage
    return table


def _place_key(row: Standing) -> tuple[bool, int]:
    return row.left_out, 0 if row.left_out else row.rank


def deciding_stage(tournament: Tournament) -> StageState:
    """Return the latest stage, unless the tournament ended with nothing played in it."""
    stage = tournament.stage
    ended = tournament.ending == "ended_early" and stage.standings_revision > 1
    if ended and stage.number > 1 and not counted_matches(tournament, stage).has_results:
        return tournament.stages[-2]
    return stage


def stage_standings(tournament: Tournament, stage: StageState) -> list[Standing]:
    """Return one stage's standings, group by group. Those level are listed by seed."""
    return standings_from_matches(tournament, stage) if stage.frozen is None else list(stage.frozen)


def standings_from_matches(tournament: Tournament, stage: StageState) -> list[Standing]:
    """Rank a stage from its matches, even if its standings have been frozen."""
    totals = totals_in(tournament, stage)
    scores = {id_: _score_from_play(stage, each) for id_, each in totals.items()}
    strength = {id_: _opponents_strength(stage, scores, each) for id_, each in totals.items()}
    ranked: list[tuple[int | None, int, int, _TiedEntrants]] = []
    above = 0
    for flight, field in stage.fields().items():
        if stage.terms.is_knockout:
            levels = _rank_by_progress(tournament, stage, flight, field)
        else:
            groups: dict[int, list[str]] = defaultdict(list)
            for id_ in field:
                groups[stage.groups.get(id_, 0)].append(id_)
            levels = [
                each
                for number in sorted(groups)
                for each in _with_ranks(_rank_by_score(stage, totals, strength, groups[number]))
            ]
        # A bracket with byes has more places than entrants, and none may reach the next flight.
        ranked += ((flight, above, min(n, len(field)) if flight else n, tied) for n, tied in levels)
        above += len(field)
    return [
        Standing(
            entrant=id_,
            rank=above + rank,
            flight=flight,
            flight_rank=rank if flight else None,
            stage=stage.number,
            group=stage.groups.get(id_),
            played=totals[id_].played,
            wins=totals[id_].wins,
            draws=totals[id_].draws,
            losses=totals[id_].losses,
            byes=totals[id_].byes,
            points=totals[id_].points,
            difference=totals[id_].difference,
            opponents_strength=strength[id_],
            decided_by=level.decided_by,
            unfinished=totals[id_].unfinished,
            left_out=totals[id_].left_out,
            adjusted=totals[id_].adjusted,
        )
        for flight, above, rank, level in ranked
        for id_ in level.entrants
    ]


def main_score(stage: StageState, totals: Totals | Standing) -> int:
    """Return what places go by: total points, or two for a win and one for a draw."""
    return totals.points if stage.terms.rank_by == "points" else 2 * totals.wins + totals.draws


def _score_from_play(stage: StageState, totals: Totals) -> int:
    """Give the main score without bonuses and penalties, which make nobody a harder opponent."""
    return main_score(stage, totals) - (totals.adjusted if stage.terms.rank_by == "points" else 0)


def _opponents_strength(stage: StageState, scores: dict[str, int], totals: Totals) -> int:
    """Add up the main scores of an entrant's opponents.

    A round with no game counts as one against the entrant's usual opponents, or their equals.
    """
    met = sum(map(scores.__getitem__, totals.opponents))
    if stage.terms.is_knockout or stage.standings_revision == 1:
        return met
    if totals.played:
        return met + divide_rounded(met * totals.unplayed, totals.played)
    return (
        totals.unplayed * _score_from_play(stage, totals) * (2 if stage.terms.is_individual else 1)
    )


def _group_by_score(entrants: Iterable[str], score: Callable[[str], int]) -> list[list[str]]:
    best_first = sorted(entrants, key=score, reverse=True)
    return [list(level) for _, level in groupby(best_first, key=score)]


def _with_ranks(levels: Iterable[_TiedEntrants]) -> Iterator[tuple[int, _TiedEntrants]]:
    rank = 1
    for level in levels:
        yield rank, level
        rank += len(level.entrants)


def _rank_by_progress(
    tournament: Tournament, stage: StageState, flight: int | None, field: list[str]
) -> list[tuple[int, _TiedEntrants]]:
    places: dict[str, int] = {}
    matches = [match for match in tournament.matches_in(stage) if match.flight == flight]
    for match in matches:
        for side, lineup in enumerate(match.sides):
            beaten = match.status == "done" and side != match.winner
            places.update(dict.fromkeys(lineup or (), (match.places or (1, 1))[beaten]))
    levels = [_TiedEntrants(level) for level in _group_by_score(field, lambda id_: -places[id_])]
    if tournament.ending or all(match.status == "done" for match in matches):
        return list(_with_ranks(levels))
    # Those put out in a round take the place behind all who get through it, whenever they do.
    return [(places[level.entrants[0]], level) for level in levels]


def _rank_by_score(
    stage: StageState, totals: dict[str, Totals], strength: dict[str, int], entrants: list[str]
) -> list[_TiedEntrants]:
    """Rank entrants by their main score, and then by each tie-break in turn."""

    def score(tie_break: TieBreak, tied: Sequence[str]) -> Callable[[str], int]:
        if tie_break == "head_to_head":
            # Unless all have met, some have had more chances to earn than others.
            met = all(other in totals[one].earned_from for one, other in combinations(tied, 2))
            return lambda id_: sum(totals[id_].earned_from.get(e, 0) for e in tied) if met else 0
        if tie_break == "opponents_strength":
            return strength.__getitem__
        name = {"points_for": "points", "point_difference": "difference", "wins": "half_wins"}
        return lambda id_: getattr(totals[id_], name[tie_break])

    ranked = (id_ for id_ in entrants if not totals[id_].left_out)
    levels = [
        _TiedEntrants(each)
        for each in _group_by_score(ranked, lambda id_: main_score(stage, totals[id_]))
    ]
    for tie_break in stage.terms.tie_breaks or ():
        finer = []
        for level in levels:
            tied = level.entrants
            parts = _group_by_score(tied, score(tie_break, tied)) if len(tied) > 1 else []
            finer += (
                [_TiedEntrants(part, tie_break) for part in parts] if len(parts) > 1 else [level]
            )
        levels = finer
    return [*levels, _TiedEntrants([id_ for id_ in entrants if totals[id_].left_out])]
