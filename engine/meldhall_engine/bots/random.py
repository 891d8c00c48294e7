"""The `random` bot, the weakest: it never bids, names its longest suit, and plays at random."""

from collections import Counter
from random import Random

from meldhall_engine.cards import SUIT_OF
from meldhall_engine.game import View
from meldhall_engine.moves import Give, Move, NameTrump, Pass, Play


def choose(view: View, rng: Random) -> Move:
    if view.phase == "auction":
        return Pass()
    if view.phase == "trump":
        lengths = Counter(SUIT_OF[card] for card in view.hand)
        choices = [move for move in view.legal if isinstance(move, NameTrump)]
        return max(choices, key=lambda move: lengths[move.suit])
    if view.give_count:
        return Give(tuple(rng.sample(view.hand, view.give_count)))
    return rng.choice([move for move in view.legal if isinstance(move, Play)])
