"""The expert's calls in the auction, and its choice of trump."""

from itertools import islice
from math import sqrt
from random import Random
from statistics import pstdev

from meldhall_engine.bots.expert.rollouts import Actions, Rollouts
from meldhall_engine.bots.expert.successive_halving import best_by_halving
from meldhall_engine.cards import SUITS
from meldhall_engine.game import View
from meldhall_engine.moves import Bid, Bunch, Move, NameTrump, Pass
from meldhall_engine.simulation.actions import BID, PASS, TRUMP

_BATCH = 12
_BATCHES = 4
_TRUMP_TRIALS = 90
# A point of reach is a head start of this much: a point and a half, in each of 20 or 10 deals.
_TRUST_IN_A_CALL = 30
_TRUST_IN_A_SUIT = 15

# These are shares of a hand's trick points. A price that far from the reach needs no trials, a
# partner is overcalled only with that much to spare, and a suit that far behind is not tried.
_CLEAR_CUT = 0.3
_OVER_PARTNER = 0.3
_OUTCLASSED = 0.2


def choose_call(view: View, rng: Random) -> Move:
    """Bid if the hand comes out better that way, with the rest of the auction played out too."""
    if view.bid_range is not None and _pays_to_bid(view, view.bid_range.min, rng):
        return Bid(view.bid_range.min)
    return Bunch() if Bunch() in view.legal else Pass()


def _pays_to_bid(view: View, amount: int, rng: Random) -> bool:
    rollouts = Rollouts(view, rng)
    sim, appraiser = rollouts.position, rollouts.policy.appraiser
    table = int(appraiser.table)
    room = float(appraiser.best_suit(sim.melder, sim.hands[sim.actor])[1]) - amount
    if sim.bidder >= 0 and sim.bidder % sim.sides == sim.actor % sim.sides:
        room -= _OVER_PARTNER * table
    # Reach knows nothing of the game's score, so it is trusted less when this hand may end it.
    to_go = view.rules.target - max(view.scores.values())
    may_end = not view.rules.hands and to_go < amount + table
    if abs(room) > _CLEAR_CUT * table * (2 if may_end else 1):
        return room > 0
    gains: list[float] = []
    head_start = _TRUST_IN_A_CALL * room
    judges = rollouts.judges()
    for _ in range(_BATCHES):
        gains += [judge((BID,)) - judge((PASS,)) for judge in islice(judges, _BATCH)]
        if abs(head_start + sum(gains)) > 2 * pstdev(gains) * sqrt(len(gains)):
            break
    return head_start + sum(gains) > 0


def choose_trump(view: View, rng: Random) -> Move:
    rollouts = Rollouts(view, rng)
    sim, appraiser = rollouts.position, rollouts.policy.appraiser
    reaches = {
        suit: int(appraiser.reach(sim.melder, sim.hands[sim.actor], suit))
        for suit in range(len(SUITS))
        if NameTrump(SUITS[suit]) in view.legal
    }
    least = max(reaches.values()) - _OUTCLASSED * int(appraiser.table)
    head_starts: dict[Actions, float] = {
        (TRUMP + suit,): _TRUST_IN_A_SUIT * reach
        for suit, reach in reaches.items()
        if reach >= least
    }
    return sim.move_of(*best_by_halving(head_starts, rollouts.judges(), _TRUMP_TRIALS))
