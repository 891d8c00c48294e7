"""Choosing which of a stage's matches count in its standings, and as what."""

from collections import Counter
from itertools import groupby
from typing import Literal, NamedTuple

from meldhall_engine.tournament.matches.outcome import match_verdict
from meldhall_engine.tournament.state import Match, StageState, Tournament

# A match is cut short if a side forfeited after play began. Byes and walkovers are unplayed.
MatchKind = Literal["played", "cut_short", "unplayed", "unfinished"]


class CountedMatches(NamedTuple):
    matches: list[tuple[Match, MatchKind]]
    left_out: frozenset[str] = frozenset()

    @property
    def has_results(self) -> bool:
        return any(kind in ("played", "cut_short") for _, kind in self.matches)


def counted_matches(tournament: Tournament, stage: StageState) -> CountedMatches:
    """Return the matches that count in a stage's standings, and who is left out of them."""
    if stage.standings_revision == 1:
        return _counted_under_revision_1(tournament, stage)
    rounds = [
        CountedMatches(
            [(match, _match_kind(tournament, stage, match)) for match in tournament.round(stage, n)]
        )
        for n in range(1, stage.started + 1)
    ]
    if stage.terms.is_knockout:
        decided = (each for r in rounds for each in r.matches if each[1] != "unfinished")
        # A reset that was not needed is nobody's bye.
        return CountedMatches([(m, kind) for m, kind in decided if not m.is_unused_reset])

    if stage.frozen is not None or tournament.ending:
        parts = (part for r in rounds[: stage.counted_rounds] for part in _by_flight(r))
        kept = [r for r in parts if r.has_results or _is_complete(r)]
        counted = [each for r in kept for each in r.matches]
        left_out = _early_leavers(stage, [match for match, _ in counted], set())
    else:
        counted = [
            (match, kind)
            for number, r in enumerate(rounds, 1)
            for complete in [number < stage.started or _is_complete(r)]
            for match, kind in r.matches
            if kind != "unfinished" and (complete or kind != "unplayed")
        ]
        away = set(filter(tournament.is_away, stage.seeding))
        left_out = _early_leavers(stage, list(tournament.matches_in(stage)), away)
    if left_out:
        counted = [(match, kind) for match, kind in counted if left_out.isdisjoint(match.entrants)]
    return CountedMatches(counted, left_out)


def _match_kind(tournament: Tournament, stage: StageState, match: Match) -> MatchKind:
    if match.status != "done":
        return "unfinished"
    games = match.games_played
    if match.is_bye or match.absent:
        return "cut_short" if games else "unplayed"
    # A game that is voided in a closed stage is not played again.
    if tournament.is_closed(match) and match_verdict(stage, match) is None:
        return "unfinished"
    return "played" if all(game.absent is None for game in games) else "cut_short"


def _by_flight(round_: CountedMatches) -> list[CountedMatches]:
    """Split a round, since one flight's results do not make it count for another."""
    flights = groupby(round_.matches, key=lambda each: each[0].flight)
    return [CountedMatches(list(matches)) for _, matches in flights]


def _is_complete(round_: CountedMatches) -> bool:
    return all(kind != "unfinished" for _, kind in round_.matches)


def _early_leavers(stage: StageState, matches: list[Match], away: set[str]) -> frozenset[str]:
    """Return those who miss over half of a round robin, and so would skew everybody's totals."""
    if not stage.terms.definition.all_play_all:
        return frozenset()
    owed: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    for match in matches:
        if match.is_bye:
            continue
        owed.update(match.entrants)
        if match.status == "waiting":
            missed.update(away.intersection(match.entrants))
        elif match.absent and not match.games_played:
            missed.update(match.absent)
    return frozenset(entrant for entrant in missed if 2 * missed[entrant] > owed[entrant])


def _counted_under_revision_1(tournament: Tournament, stage: StageState) -> CountedMatches:
    """Count matches as revision 1 did, so that standings once announced stay as they were."""
    done = (match for match in tournament.matches_in(stage) if match.status == "done")
    return CountedMatches(
        [(m, "unplayed" if m.points is None or m.absent else "played") for m in done]
    )
