"""The expert's card play. It tries each card in many deals, by heuristics and then the solver."""

from collections.abc import Callable
from functools import cache, partial
from random import Random

from meldhall_engine.bots.expert import payoff
from meldhall_engine.bots.expert.sampling import SampledDeal, sample_deals
from meldhall_engine.bots.expert.selection import best_by_halving
from meldhall_engine.core.seats import CLOCKWISE_FROM, SIDE_OF
from meldhall_engine.game import View
from meldhall_engine.hand.scoring import counters_in, meld_by_side
from meldhall_engine.moves import Move, Play
from meldhall_engine.solver import Solver

_TRIALS_A_CARD = 30
_EXACT_TRICKS = 2
# With no more tricks than this to play, all of them are solved.
_ENDING = 4
# Simulations err, so a trick point is worth a little even where the sheet would not show it.
_SPARE_POINT = 0.1


def choose_play(view: View, rng: Random) -> Move:
    rules, contract, trump, leader = view.rules, view.contract, view.trump, view.leader
    assert contract is not None
    assert trump is not None
    assert leader is not None
    assert view.seat is not None
    order = CLOCKWISE_FROM[rules.players][leader]
    bidders = SIDE_OF[rules.players][contract.seat]
    won = counters_in(rules, (c for t in view.tricks if t.winner in bidders for c in t.cards))
    meld = meld_by_side(rules, {seat: shown.total for seat, shown in view.melds.items()})
    if_played = cache(partial(payoff.if_played, view, contract, meld))
    if_conceded = payoff.if_conceded(view, contract, meld)
    spare = _SPARE_POINT if view.seat in bidders else -_SPARE_POINT
    exact_tricks = _ENDING if len(view.hand) <= _ENDING else _EXACT_TRICKS

    def judge_in(sample: SampledDeal) -> Callable[[Move], float]:
        hands = {seat: [*sample[seat], *view.trick[n : n + 1]] for n, seat in enumerate(order)}
        solver = Solver(rules, trump, hands, leader, bidders)
        banked = won + counters_in(rules, sample.get("aside", ()))

        def judge(move: Move) -> float:
            if not isinstance(move, Play):
                return if_conceded
            points = banked + solver.rollout((*view.trick, move.card), exact_tricks)
            return if_played(points) + spare * points

        return judge

    return best_by_halving(
        view.legal, map(judge_in, sample_deals(view, rng)), _TRIALS_A_CARD * len(view.legal)
    )
