"""One hand as a mutable state with integer actions, for search and learning."""

from meldhall_engine.simulation.actions import ACTIONS, BID, BUNCH, GO_SET, MISDEAL, PASS, TRUMP
from meldhall_engine.simulation.simulation import Sampler, Simulation

__all__ = ["ACTIONS", "BID", "BUNCH", "GO_SET", "MISDEAL", "PASS", "TRUMP", "Sampler", "Simulation"]
