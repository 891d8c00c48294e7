"""The `expert` bot. It deals the unseen cards in many ways, and tries each move with open hands.

Its effort is a count of trials, not a time. So it plays the same on any machine, compiled or not.
"""

from random import Random

from meldhall_engine.bots.expert import bidding, passing, playing
from meldhall_engine.game import View
from meldhall_engine.moves import Misdeal, Move


def choose(view: View, rng: Random) -> Move:
    if Misdeal() in view.legal:
        return Misdeal()
    if len(view.legal) == 1 and not view.give_count:
        return view.legal[0]
    if view.phase == "auction":
        return bidding.choose_call(view, rng)
    if view.phase == "trump":
        return bidding.choose_trump(view, rng)
    if view.give_count:
        return passing.choose_cards_to_give(view, rng)
    return playing.choose_play(view, rng)
