"""The house bots. A bot is a function from its seat's view to a move."""

from collections.abc import Callable
from random import Random

from meldhall_engine.bots import expert, random, steady
from meldhall_engine.game import View
from meldhall_engine.moves import Move

Bot = Callable[[View, Random], Move]

HOUSE_BOTS: dict[str, Bot] = {
    "house:random": random.choose,
    "house:steady": steady.choose,
    "house:expert": expert.choose,
}

# These take too long over a move for a server to run them among its requests.
SLOW_BOTS = frozenset({"house:expert"})

__all__ = ["HOUSE_BOTS", "Bot"]
