"""Valuing the end of a hand for the seat that is choosing."""

from collections.abc import Mapping

from meldhall_engine.core.seats import SIDE_OF, Side
from meldhall_engine.game import View
from meldhall_engine.hand.auction import Contract
from meldhall_engine.hand.scoring import (
    HandScore,
    TricksTaken,
    all_trick_points,
    gone_out,
    meld_is_short,
    score_taken,
    score_unplayed,
)

# Winning the game counts for this share of the target, on top of the hand's points.
_GAME = 0.3


def if_played(view: View, contract: Contract, meld: Mapping[Side, int], points: int) -> float:
    """Value a hand that is played out.

    `points` are the bidders' from tricks. Two lone defenders are taken to share the rest.
    """
    rules = view.rules
    bidders = SIDE_OF[rules.players][contract.seat]
    if meld_is_short(rules, meld[bidders]):
        return if_conceded(view, contract, meld)
    share = (all_trick_points(rules) - points) // (len(meld) - 1)
    won = {side: points if side == bidders else share for side in meld}
    taken = {side: TricksTaken(counters, int(counters > 0), 0) for side, counters in won.items()}
    return _payoff(view, contract, score_taken(rules, contract, meld, taken))


def if_conceded(view: View, contract: Contract, meld: Mapping[Side, int]) -> float:
    """Value a hand whose bidders are set without play. Every reason for that scores alike."""
    return _payoff(view, contract, score_unplayed(view.rules, contract, meld, "went_set"))


def _payoff(view: View, contract: Contract, scored: HandScore) -> float:
    """Return our score less the others' mean, and more if the hand ends the game."""
    rules, ours = view.rules, _own_side(view)
    scores = {side: got.score for side, got in scored.sides.items()}
    margin = scores[ours] - (sum(scores.values()) - scores[ours]) / (len(scores) - 1)
    totals = {side: view.scores[side] + score for side, score in scores.items()}
    if winner := gone_out(rules, totals, SIDE_OF[rules.players][contract.seat]):
        margin += _GAME * (rules.target if winner == ours else -rules.target)
    return margin


def _own_side(view: View) -> Side:
    assert view.seat is not None
    return SIDE_OF[view.rules.players][view.seat]
