"""`steady` with lapses. At different rates it makes a field whose true strengths differ."""

from random import Random

from meldhall_engine.bots import random, steady
from meldhall_engine.game import View
from meldhall_engine.moves import Move


def choose(rate: float, view: View, rng: Random) -> Move:
    """Bids and passes cards as `steady` does, and plays this share of its cards at random."""
    if view.phase == "play" and rng.random() < rate:
        return random.choose(view, rng)
    return steady.choose(view, rng)
