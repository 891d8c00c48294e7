"""The expert's choice of cards to pass, return or bury, from packets near the obvious one."""

from functools import partial
from itertools import combinations
from random import Random

from meldhall_engine.bots.expert.bidding import deals_fitting_the_bids
from meldhall_engine.bots.expert.inference import Cards
from meldhall_engine.bots.expert.rollout import least_useful, most_wanted, roll_out, without
from meldhall_engine.bots.expert.sampling import Place, SampledDeal
from meldhall_engine.bots.expert.selection import best_by_halving
from meldhall_engine.cards import in_order
from meldhall_engine.core.seats import PARTNER
from meldhall_engine.game import View
from meldhall_engine.moves import Give

_TRIALS = 360
# The last few cards of the obvious packet may give way to the next few outside it.
_IN_DOUBT = 4
_RIVALS = 3


def choose_cards_to_give(view: View, rng: Random) -> Give:
    assert view.trump is not None
    if view.phase == "pass":
        ranked = most_wanted(view.trump, view.hand)
    else:
        ranked = least_useful(view.rules, view.trump, view.hand)
    sure = max(0, view.give_count - _IN_DOUBT)
    rests = combinations(ranked[sure : view.give_count + _RIVALS], view.give_count - sure)
    packets = (in_order((*ranked[:sure], *rest)) for rest in rests)
    judges = (
        partial(_payoff_after_giving, view, sample) for sample in deals_fitting_the_bids(view, rng)
    )
    return Give(best_by_halving(packets, judges, _TRIALS))


def _payoff_after_giving(view: View, sample: SampledDeal, packet: Cards) -> float:
    assert view.seat is not None
    assert view.contract is not None
    to: Place = "aside" if view.phase == "bury" else PARTNER[view.seat]
    moved: SampledDeal = {view.seat: without(view.hand, packet), to: [*sample[to], *packet]}
    return roll_out(view, sample | moved, view.contract, view.trump)
