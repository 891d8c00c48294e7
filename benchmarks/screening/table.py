"""Playing one hand between two pairs of bots."""

from random import Random

from benchmarks.screening.searchers import Player
from meldhall_engine.bots import HOUSE_BOTS, Bot
from meldhall_engine.core.seats import SEATS
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.game import Setup
from meldhall_engine.rules import Rules
from meldhall_engine.simulation import Simulation


def house(name: str) -> Player:
    bot: Bot = HOUSE_BOTS[name]
    return lambda sim, rng: sim.actions_of(bot(sim.view(SEATS[4][sim.actor]), rng))


def play_hand(rules: Rules, north_south: Player, east_west: Player, rng: Random) -> PlayedHand:
    """Deal and play a hand, in which nobody has a name."""
    seats = SEATS[rules.players]
    dealer = rng.choice(seats)
    sim = Simulation.deal(rules, rng, dealer)
    deal, widow, moves = {seat: sim.hand(seat) for seat in seats}, sim.widow.cards(), []
    while not sim.is_over():
        actions = (east_west if sim.actor % 2 else north_south)(sim, rng)
        moves.append(sim.move_of(*actions))
        for action in actions:
            sim.apply(action)
    setup = Setup(id="", rules=rules, seats=dict.fromkeys(seats, ""))
    return PlayedHand(setup=setup, dealer=dealer, deal=deal, widow=widow, moves=tuple(moves))
