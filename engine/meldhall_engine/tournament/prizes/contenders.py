"""Who is in the running for prizes, and in what order of merit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from meldhall_engine.game.setup import is_house
from meldhall_engine.scores.results import Result
from meldhall_engine.tournament.events import Standing
from meldhall_engine.tournament.prize_list import PrizeKind
from meldhall_engine.tournament.ranking.counting import counted_matches
from meldhall_engine.tournament.state import Match, Tournament


class Contender(NamedTuple):
    """An entrant, with their place in the standings, or else a high score and its match."""

    entrant: str
    rank: int | None = None
    score: int | None = None
    match: str | None = None


# Best first. Those in one inner list are level.
Ranking = list[list[Contender]]
# By side, in one game of the match or over all of them.
MatchScores = tuple[Match, tuple[int, ...]]


def eligible_people_by_entrant(tournament: Tournament) -> dict[str, set[str]]:
    """Map each entrant that can take a prize to the people who played for it, or are to.

    House bots take none, and nor does one who went away without playing.
    """
    played: dict[str, set[str]] = defaultdict(set)
    for match in tournament.matches.values():
        for leg in match.legs:
            if leg.outcome and leg.outcome.ending != "no_show":
                for entrant in match.entrants:
                    played[entrant].update(match.playing_for(entrant, leg.players))
    return {
        id_: people
        for id_, entrant in tournament.entrants.items()
        if id_ in played or not tournament.is_away(id_)
        if (people := {each for each in played.get(id_, entrant.players) if not is_house(each)})
    }


def by_place(table: list[Standing]) -> Ranking:
    """Rank by the standings. In groups with no final, the same place in each is level."""
    rows = sorted((row for row in table if not row.left_out), key=_merit)
    return [
        [Contender(row.entrant, row.rank) for row in level] for _, level in groupby(rows, _merit)
    ]


def _merit(row: Standing) -> tuple[int, int]:
    return -row.stage, row.rank


def by_high_score(
    tournament: Tournament, played: Iterable[MatchScores], round_: int | None = None
) -> Ranking:
    """Rank entrants by their best game or round, so that each is there once."""
    best: dict[str, Contender] = {}
    highest: dict[str, int] = {}
    for match, scores in played:
        if round_ is None or (match.stage, match.round) == (1, round_):
            for side, score in zip(match.sides, scores, strict=True):
                for entrant in side or ():
                    if entrant not in highest or score > highest[entrant]:
                        highest[entrant] = score
                        best[entrant] = Contender(entrant, score=score, match=match.id)
    entered = (id_ for id_ in tournament.entrants if id_ in best)
    ordered = sorted(entered, key=highest.__getitem__, reverse=True)
    return [[best[id_] for id_ in level] for _, level in groupby(ordered, highest.__getitem__)]


def played_out_scores(tournament: Tournament, kind: PrizeKind) -> Iterator[MatchScores]:
    """Yield the scores, rulings included, of games or matches that count and were played out."""
    for stage in tournament.stages:
        for match, counted_as in counted_matches(tournament, stage).matches:
            if kind == "high_game":
                yield from ((match, game.scores) for game in filter(_is_whole, match.outcomes))
            elif counted_as == "played" and match.points:
                yield match, match.points


def _is_whole(game: Result) -> bool:
    return game.absent is None and game.ending in ("played", "seeding")
