"""The expert's card play. It tries each card in many deals, by playouts and then the solver."""

from collections.abc import Iterator
from functools import partial
from random import Random

from meldhall_engine.bots.expert.rollouts import Actions, Judge, Rollouts
from meldhall_engine.bots.expert.successive_halving import best_by_halving
from meldhall_engine.cards import CARDS
from meldhall_engine.core.seats import CLOCKWISE_FROM, SIDES
from meldhall_engine.game import View
from meldhall_engine.moves import Move
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import GO_SET
from meldhall_engine.solver import Solver

_TRIALS_A_CARD = 32
# With no more tricks than this to play, all of them are solved.
_ENDING = 4


def choose_play(view: View, rng: Random) -> Move:
    rollouts = Rollouts(view, rng)
    sim = rollouts.position
    choices: dict[Actions, float] = {(action,): 0 for action in sim.legal_actions()}
    trials = _TRIALS_A_CARD * len(choices)
    return sim.move_of(*best_by_halving(choices, _judges(view, rollouts), trials))


def _judges(view: View, rollouts: Rollouts) -> Iterator[Judge]:
    """Play every other deal with open hands: the two kinds of playout make different errors."""
    for number, sim in enumerate(rollouts.deals):
        if len(view.hand) <= _ENDING:
            yield _with_open_hands(view, rollouts, sim, _ENDING)
        elif number % 2:
            yield _with_open_hands(view, rollouts, sim, 0)
        else:
            yield partial(rollouts.play_out, sim)


def _with_open_hands(view: View, rollouts: Rollouts, sim: Simulation, exact: int) -> Judge:
    """Return a judge that plays by the solver's rules of thumb, and solves the last tricks."""
    assert view.trump is not None
    assert view.leader is not None
    order, bidders = CLOCKWISE_FROM[sim.players][view.leader], sim.bidder % sim.sides
    hands = {seat: [*sim.hand(seat), *view.trick[n : n + 1]] for n, seat in enumerate(order)}
    solver = Solver(view.rules, view.trump, hands, view.leader, SIDES[sim.players][bidders])
    banked = sim.counters[bidders] + sim.buried_points()

    def judge(actions: Actions) -> float:
        if actions == (GO_SET,):
            return rollouts.play_out(sim, actions)
        points = solver.rollout((*view.trick, CARDS[actions[0]]), exact)
        return rollouts.payoff.if_bidders_take(sim, banked + points)

    return judge
