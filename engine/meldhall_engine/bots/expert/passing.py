"""The pass, the return and the cards to bury: packets near the obvious one race each other."""

from functools import partial
from itertools import combinations
from random import Random

from meldhall_engine.bots.expert.bidding import told_by_the_bids
from meldhall_engine.bots.expert.evidence import Cards
from meldhall_engine.bots.expert.racing import race
from meldhall_engine.bots.expert.rehearsal import least_useful, most_wanted, rehearse, without
from meldhall_engine.bots.expert.worlds import Place, World
from meldhall_engine.cards import in_order
from meldhall_engine.game import View
from meldhall_engine.moves import Give
from meldhall_engine.seats import PARTNER

_TRIALS = 360
# The last few cards of the obvious packet may give way to the next few outside it.
_IN_DOUBT = 4
_RIVALS = 3


def give(view: View, rng: Random) -> Give:
    assert view.trump is not None
    if view.phase == "pass":
        ranked = most_wanted(view.trump, view.hand)
    else:
        ranked = least_useful(view.rules, view.trump, view.hand)
    sure = max(0, view.give_count - _IN_DOUBT)
    rests = combinations(ranked[sure : view.give_count + _RIVALS], view.give_count - sure)
    packets = (in_order((*ranked[:sure], *rest)) for rest in rests)
    judges = (partial(_after, view, world) for world in told_by_the_bids(view, rng))
    return Give(race(packets, judges, _TRIALS))


def _after(view: View, world: World, packet: Cards) -> float:
    assert view.seat is not None
    assert view.contract is not None
    to: Place = "aside" if view.phase == "bury" else PARTNER[view.seat]
    moved: World = {view.seat: without(view.hand, packet), to: [*world[to], *packet]}
    return rehearse(view, world | moved, view.contract, view.trump)
