"""What a finished game counts as on its ladder."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from meldhall_engine.core.seats import PARTNER, Side
from meldhall_engine.game import Game
from meldhall_engine.ladder.terms import Partners


class LadderOutcome(NamedTuple):
    """One game's result on a ladder.

    The sides are in order of their ids, so that twins have them the same way round.
    """

    side: Partners
    against: Partners
    # For `side`: 2 for a win, and 1 for a draw.
    half_points: int


def outcome_of(game: Game) -> LadderOutcome | None:
    """Return what a game counts as; None if it goes on, was cancelled, or neither side came.

    A bot that never moved has lost all the same, or it could pick the deals that it plays.
    """
    end = game.end
    if end is None or (end.winner is None and end.ending in ("cancelled", "no_show")):
        return None
    north_south, east_west = _sides(game)
    half_points = 1 if end.winner is None else 2 if end.winner == "NS" else 0
    if north_south <= east_west:
        return LadderOutcome(north_south, east_west, half_points)
    return LadderOutcome(east_west, north_south, 2 - half_points)


def luck_of_outcome(game: Game, hands: Iterable[Mapping[Side, int]]) -> int | None:
    """Return how much luckier the outcome's `side` was over these hands; None for a twin.

    They must include any hand in which a bot walked out, or it could choose which deals count.
    """
    if game.setup.twin:
        return None
    north_south, east_west = _sides(game)
    lead = sum(luck["NS"] - luck["EW"] for luck in hands)
    return lead if north_south <= east_west else -lead


def _sides(game: Game) -> tuple[Partners, Partners]:
    seats = game.setup.seats
    if game.end and (absent := game.end.forfeited_by):
        # The loss says nothing about the partner who was left at the table.
        seats = seats | {PARTNER[absent]: seats[absent]}
    return _in_order(seats["N"], seats["S"]), _in_order(seats["E"], seats["W"])


def _in_order(one: str, other: str) -> Partners:
    return min(one, other), max(one, other)
