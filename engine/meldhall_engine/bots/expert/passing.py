"""The expert's choice of cards to pass, return or bury.

Packets are first rated by the meld that they leave and the worth of their cards in tricks. The best
of them are then rolled out.
"""

from heapq import nlargest
from random import Random

from meldhall_engine.bots.expert.rollouts import Actions, Rollouts
from meldhall_engine.bots.expert.successive_halving import best_by_halving
from meldhall_engine.core.multiset import Multiset, places_in
from meldhall_engine.game import View
from meldhall_engine.moves import Move
from meldhall_engine.playouts.packets import worth_kept, worth_to_bidder
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import BURYING, PASSING

_BEAM = 24
_PACKETS = 12
_TRIALS = 480
# A point in a packet's rating is a head start of this much: a point and a half, in each of 8 deals.
_TRUST = 12


def choose_cards_to_give(view: View, rng: Random) -> Move:
    rollouts = Rollouts(view, rng)
    sim = rollouts.position
    packets = _promising_packets(sim, rollouts.policy.appraiser.table)
    head_starts = {packet: _TRUST * worth for packet, worth in packets.items()}
    return sim.move_of(*best_by_halving(head_starts, rollouts.judges(), _TRIALS))


def _promising_packets(sim: Simulation, table: int) -> dict[Actions, float]:
    """Return the best packets with their ratings, from a beam search that adds a card at a time."""
    beam: dict[Actions, float] = {(): 0}
    for _ in range(sim.to_give):
        longer = dict.fromkeys(
            tuple(sorted((*packet, card)))
            for packet in beam
            for card in places_in(sim.hands[sim.actor].minus(_multiset(packet)).once)
        )
        rated = {packet: _rating(sim, table, packet) for packet in longer}
        beam = {packet: rated[packet] for packet in nlargest(_BEAM, rated, rated.__getitem__)}
    return dict(list(beam.items())[:_PACKETS])


def _rating(sim: Simulation, table: int, packet: Actions) -> float:
    """Rate a packet in points. Meld that goes to the partner whole is not lost."""
    kept, given, thousandths = sim.hands[sim.actor].copy(), Multiset(), 0
    for card in packet:
        if sim.stage == PASSING:
            thousandths += worth_to_bidder(sim.trump, given, 1 << card)
        else:
            thousandths -= worth_kept(sim.trump, kept, 1 << card)
        kept.remove(1 << card)
        given.add(1 << card)
    meld = sim.melder.points(kept, sim.suit)
    if sim.stage != BURYING:
        meld += sim.melder.points(given, sim.suit)
    return int(meld) + table * thousandths / 1000


def _multiset(packet: Actions) -> Multiset:
    cards = Multiset()
    for card in packet:
        cards.add(1 << card)
    return cards
