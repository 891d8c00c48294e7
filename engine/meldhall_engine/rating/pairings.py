"""A result as ratings read it: who was in it, and who beat whom by how much.

A subject is what has a rating: a player's id, or a partnership's two with a space between.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from meldhall_engine.scores.results import Result

Team = tuple[str, ...]


class PairwiseResult(NamedTuple):
    """Two teams of one game, the better first.

    `margin` is a share of the result's span, or None if no score is known. `luck` is how much
    of the same span the winners' cards were worth more than the losers', if that is known.
    It is `by_meld` if only the meld on a score sheet tells.
    """

    winners: Team
    losers: Team
    margin: float | None
    drawn: bool
    luck: float | None = None
    by_meld: bool = False


def is_rateable(result: Result) -> bool:
    return not result.void and result.ending != "no_show"


def subject_of(team: Iterable[str]) -> str:
    """Return the id under which a player or a partnership is rated."""
    return " ".join(sorted(team))


def subjects_in(teams: Iterable[Team]) -> list[str]:
    """List the players in these teams, and the partnerships that they form."""
    return list(dict.fromkeys(each for team in teams for each in (*team, subject_of(team))))


def weights(first: Team, second: Team) -> dict[str, float]:
    """Return how much of each subject's skill is in the first team's lead over the second.

    A house bot in several seats gets the sum, so one that plays itself learns nothing.
    """
    found: dict[str, float] = {}
    for team, sign in ((first, 1), (second, -1)):
        for player in team:
            found[player] = found.get(player, 0) + sign / len(team)
        if len(team) == 2:
            pair = subject_of(team)
            found[pair] = found.get(pair, 0) + sign
    return found


def pairwise_results(result: Result) -> Iterator[PairwiseResult]:
    """Yield who beat whom: one pairing for a game of two sides, and three for a game of three."""
    sides, scores = result.sides, result.scores
    worth = result.luck or result.extra_meld
    winner = None if result.ending == "seeding" else result.winner
    standings = [
        (side == winner, side != result.absent, scores[side] if scores else 0)
        for side in range(len(sides))
    ]
    best_first = sorted(range(len(sides)), key=standings.__getitem__, reverse=True)
    for better, worse in combinations(best_first, 2):
        margin = (scores[better] - scores[worse]) / result.span if scores else None
        drawn = standings[better] == standings[worse]
        luck = (worth[better] - worth[worse]) / result.span if worth else None
        if worse == result.absent:
            # The full margin, whatever the cards, so that no loss costs more than leaving.
            margin, luck = 1, None if luck is None else 0
        yield PairwiseResult(
            sides[better], sides[worse], margin, drawn, luck, bool(result.extra_meld)
        )
