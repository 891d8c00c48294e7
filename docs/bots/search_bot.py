"""A bot that searches. Try it: meldhall match search_bot.py steady

It bids and passes as `steady` does. For a card, it imagines where the unseen cards may lie, and in
each such deal it tries every legal action and plays the rest of the hand at random.
"""

from random import Random

from meldhall_client import Move, View
from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.simulation import Simulation

DEALS = 60


def choose(view: View) -> Move:
    rng = Random(f"{view.turn} {view.hand}")
    if view.phase != "play" or len(view.legal) == 1:
        return HOUSE_BOTS["house:steady"](view, rng)
    sampler = Simulation.sampler(view)
    now = sampler.draw(rng)
    totals = dict.fromkeys(now.legal_actions(), 0.0)
    for _ in range(DEALS):
        deal = sampler.draw(rng)
        for action in totals:
            hand = deal.copy()
            hand.apply(action)
            play_out(hand, rng)
            totals[action] += hand.margin(now.actor)
    return now.move_of(max(totals, key=totals.__getitem__))


def play_out(hand: Simulation, rng: Random) -> None:
    while not hand.is_over():
        hand.apply(rng.choice(hand.legal_actions()))
