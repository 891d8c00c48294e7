"""The deals that a decision's true deal is set against.

Each fits what the seat has seen. Each also agrees with the true deal in what lawful bids and
conventions mostly tell, so that knowing those things is no evidence.
"""

from collections.abc import Sequence
from random import Random

from meldhall_engine.core.kernel import CLUBS, DIAMONDS, HEARTS, SPADES
from meldhall_engine.core.multiset import EVERY_KIND, Multiset
from meldhall_engine.core.seats import SEATS
from meldhall_engine.playouts.ranks import ACES
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import AUCTION, PLAYING

_SUITS = (SPADES, HEARTS, DIAMONDS, CLUBS)
_DRAWS_FOR_EACH = 10


def other_deals(sim: Simulation, knows_partner: bool, count: int, rng: Random) -> list[Simulation]:
    """Return up to `count` other deals for the seat to move, or none if nothing can be moved."""
    if sim.stage == PLAYING:
        return _with_the_same_trump_lengths(sim, knows_partner, count, rng)
    known = {sim.actor, sim.actor ^ 2} if knows_partner else {sim.actor}
    hidden = [seat for seat in range(sim.players) if seat not in known]
    if sim.stage == AUCTION:
        # A call may tell anything about a hand. Of a seat that has made none, nothing is known.
        hidden, groups = [seat for seat in hidden if not sim.spoken >> seat & 1], [EVERY_KIND]
    else:
        groups = [suit & ~ACES for suit in _SUITS if suit != sim.trump]
    return redealt(sim, hidden, groups, count, rng) if len(hidden) > 1 else []


def redealt(
    sim: Simulation, seats: Sequence[int], groups: Sequence[int], count: int, rng: Random
) -> list[Simulation]:
    """Shuffle each group of cards among these seats, which keep their numbers of each group."""
    pools = [[(seat, bit) for seat in seats for bit in bits_in(sim.hands[seat], g)] for g in groups]
    holders = [seat for pool in pools for seat, _ in pool]
    kept = [
        hand.within(EVERY_KIND & ~sum(groups)) if seat in seats else hand
        for seat, hand in enumerate(sim.hands)
    ]
    deals = []
    for _ in range(count):
        deal = sim.with_hands(kept)
        hands = deal.hands
        shuffled = (bit for pool in pools for _, bit in sorted(pool, key=lambda _: rng.random()))
        for seat, bit in zip(holders, shuffled, strict=True):
            hands[seat].add(bit)
        deals.append(deal)
    return deals


def bits_in(hand: Multiset, kinds: int = EVERY_KIND) -> list[int]:
    """List a bit for each card of these kinds, copies included."""
    bits = []
    for layer in (hand.once, hand.twice, hand.thrice, hand.four):
        layer &= kinds
        while layer:
            bits.append(layer & -layer)
            layer &= layer - 1
    return bits


def _with_the_same_trump_lengths(
    sim: Simulation, knows_partner: bool, count: int, rng: Random
) -> list[Simulation]:
    sampler = (sim.sampler_for_side if knows_partner else sim.sampler_for)(SEATS[4][sim.actor])
    lengths, deals = _trump_lengths(sim), []
    for _ in range(count * _DRAWS_FOR_EACH):
        if _trump_lengths(deal := sampler.draw(rng)) == lengths:
            deals.append(deal)
            if len(deals) == count:
                break
    return deals


def _trump_lengths(sim: Simulation) -> list[int]:
    return [hand.size_in(sim.trump) for hand in sim.hands]
