"""Ratings, records and head-to-head records, from all of a ladder's results."""

from collections import defaultdict
from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from msgspec import Struct

from meldhall_engine.ladder.estimate import Estimate
from meldhall_engine.ladder.terms import ANCHOR, ANCHOR_RATING, Partners


class ResultCount(NamedTuple):
    """How often `side` had this record in a bout against another. A bout is a game, or twins.

    Luck is known for `with_luck` of them, none of which are twins. `luck` is the sum of the points
    by which the cards favoured `side` in those, and `squared_luck` the sum of their squares.
    """

    side: Partners
    against: Partners
    wins: int
    draws: int
    losses: int
    times: int
    with_luck: int = 0
    luck: float = 0
    squared_luck: float = 0


class WinLossRecord(Struct):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, wins: int, draws: int, losses: int) -> None:
        self.wins += wins
        self.draws += draws
        self.losses += losses


class Standings(Struct, frozen=True):
    """A ladder's table. `estimates` is in order, the highest rating first."""

    estimates: dict[str, Estimate]
    records: dict[str, WinLossRecord]
    head_to_head: dict[str, dict[str, WinLossRecord]]

    def games_of(self, player: str) -> int:
        return self.records[player].games if player in self.records else 0


def standings(results: Iterable[ResultCount]) -> Standings:
    """Add up a ladder's results, and fit its ratings to them."""
    from meldhall_engine.ladder import bradley_terry

    records: dict[str, WinLossRecord] = defaultdict(WinLossRecord)
    head_to_head: dict[str, dict[str, WinLossRecord]] = defaultdict(
        lambda: defaultdict(WinLossRecord)
    )
    sums: dict[tuple[Partners, Partners, int], tuple[float, ...]] = {}
    for side, against, wins, draws, losses, times, with_luck, luck, squared_luck in results:
        for ours, theirs, won, lost in (
            (side, against, wins, losses),
            (against, side, losses, wins),
        ):
            for player in set(ours):
                # A house bot that sat on both sides neither won nor lost, but it did oppose others.
                own = [] if player in theirs else [records[player]]
                for record in (*own, *(head_to_head[player][o] for o in set(theirs) - {player})):
                    record.add(won * times, draws * times, lost * times)
        key, score = (side, against, wins + draws + losses), wins + draws / 2
        more = (times, times * score, times * score**2, with_luck, luck, squared_luck, luck * score)
        sums[key] = tuple(map(add, sums[key], more)) if key in sums else more

    meetings = [bradley_terry.HeadToHeadTotals(*key, *totals) for key, totals in sums.items()]
    estimates = bradley_terry.fit(meetings, ANCHOR, ANCHOR_RATING)
    return Standings(
        dict(sorted(estimates.items(), key=lambda each: (-each[1].rating, each[0]))),
        dict(records),
        {player: dict(opponents) for player, opponents in head_to_head.items()},
    )
