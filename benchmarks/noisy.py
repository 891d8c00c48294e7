"""A bot that is `steady` with lapses. Different rates make a field of different strengths."""

from random import Random

from meldhall_engine.bots import random, steady
from meldhall_engine.game import View
from meldhall_engine.moves import Move


def choose(rate: float, view: View, rng: Random) -> Move:
    """Bid and pass cards as `steady` does, and play this share of the cards at random."""
    if view.phase == "play" and rng.random() < rate:
        return random.choose(view, rng)
    return steady.choose(view, rng)
