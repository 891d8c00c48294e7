"""Trying actions in likely deals, and playing each trial out by rules of thumb."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from random import Random

from meldhall_engine.bots.expert.likely_deals import likely_deals
from meldhall_engine.bots.expert.payoff import Payoff
from meldhall_engine.game import View
from meldhall_engine.playouts import Policy
from meldhall_engine.simulation import Simulation

# The actions that make one move: several for a packet, and otherwise one.
Actions = tuple[int, ...]
Judge = Callable[[Actions], float]


class Rollouts:
    """Values the moves of one decision, by playing each out in likely deals.

    Read only what the seat knows from `position`: the rest is a guess.
    """

    def __init__(self, view: View, rng: Random) -> None:
        self.policy = Policy(view.rules)
        self.payoff = Payoff(view)
        deals = likely_deals(view, rng)
        self.position = next(deals)
        self.deals = chain([self.position], deals)

    def judges(self) -> Iterator[Judge]:
        """Yield a function for each deal, which values a move in it."""
        return (partial(self.play_out, sim) for sim in self.deals)

    def play_out(self, sim: Simulation, actions: Actions) -> float:
        if len(actions) > 1:
            sim = sim.copy()
            for action in actions[:-1]:
                sim.step(action)
        return self.payoff.of(self.policy.after(sim, actions[-1]))
