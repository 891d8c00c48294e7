"""Drawing the deals that fit a view, favouring those that explain the calls and the packets.

This is only a leaning. No deal that fits is ruled out, since people bid and pass as they please.
"""

from collections.abc import Iterator
from itertools import permutations
from math import sqrt
from random import Random
from typing import NamedTuple

from meldhall_engine.cards import CARDS, SUIT_OF, Card, Suit
from meldhall_engine.core.seats import PARTNER, Seat
from meldhall_engine.game import View
from meldhall_engine.playouts.bidding import Appraiser
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import BID, PASS

# Before the pass, each deal is the pick of this many.
_DRAWS = 2
# How far a call may stray from the hand's reach, as a share of a hand's trick points.
_DOUBT = 0.08


class _Odds(NamedTuple):
    """How much likelier than by chance a hand is to hold a card. The last three are not trump."""

    trump: float
    dix: float
    ace: float
    ten: float
    king_or_queen: float

    def of(self, card: Card, trump: Suit) -> float:
        if SUIT_OF[card] == trump:
            return self.dix if card[0] == "9" else self.trump
        royal = self.king_or_queen
        return {"A": self.ace, "T": self.ten, "K": royal, "Q": royal}.get(card[0], 1)


# Fitted to the playout policy's hands, and then softened.
_BIDDER_AS_DEALT = _Odds(2.2, 1.3, 1.5, 1, 1)
_BIDDER_OF_TWENTY_CARDS = _Odds(1.3, 1, 1.1, 1, 1)
_BIDDER_AFTER_BURYING = _Odds(3.2, 1.3, 2.1, 0.8, 0.4)
_BIDDER_AFTER_A_PASS = _Odds(6, 2.8, 3.5, 0.6, 0.35)
_PARTNER_AFTER_A_PASS = _Odds(0.06, 0.8, 0.2, 1.1, 1.1)
_PARTNER_WHO_RAN_OUT = _Odds(0.02, 0.1, 0.05, 1, 1)
_PARTNER_WHO_HAD_ENOUGH = _Odds(0.4, 1, 0.7, 1, 1)


def _lean_of(view: View) -> dict[Seat, list[float]]:
    """Return the sampler's `lean` for what trump and the packets say about the other hands."""
    rules, contract, trump = view.rules, view.contract, view.trump
    if contract is None or trump is None:
        return {}
    bidder, partner = contract.seat, PARTNER[contract.seat]
    if rules.players == 3:
        odds = {bidder: _BIDDER_AFTER_BURYING}
    elif rules.pass_cards < 2 or view.phase == "pass":
        odds = {bidder: _BIDDER_OF_TWENTY_CARDS if rules.deck == "double" else _BIDDER_AS_DEALT}
    elif view.seat != bidder:
        odds = {bidder: _BIDDER_AFTER_A_PASS, partner: _PARTNER_AFTER_A_PASS}
    elif all(SUIT_OF[card] == trump or card[0] == "A" for card in view.got):
        odds = {partner: _PARTNER_WHO_HAD_ENOUGH}
    else:
        odds = {partner: _PARTNER_WHO_RAN_OUT}
    return {
        seat: [its.of(card, trump) for card in CARDS]
        for seat, its in odds.items()
        if seat != view.seat
    }


def likely_deals(view: View, rng: Random) -> Iterator[Simulation]:
    """Yield likely deals without end, at the position in a view of the seat that is to move."""
    sampler = Simulation.sampler(view, _lean_of(view))
    appraiser = Appraiser(view.rules)
    by_calls = view.phase in ("auction", "trump", "pass") and view.bids
    while True:
        if by_calls:
            yield _fitting_the_calls(appraiser, [sampler.draw(rng) for _ in range(_DRAWS)], rng)
        else:
            yield sampler.draw(rng)


def _fitting_the_calls(appraiser: Appraiser, drawn: list[Simulation], rng: Random) -> Simulation:
    """Pick one of these deals, by how well it explains the calls.

    Until trump is named the unseen hands are alike, so each way of seating them is tried too.
    """
    first = drawn[0]
    others = [seat for seat in range(first.players) if seat != first.actor]
    orders = list(permutations(others)) if first.suit < 0 else [tuple(others)]
    limits = _limits(first)
    doubt = _DOUBT * int(appraiser.table)
    seatings, chances = [], []
    for sim in drawn:
        reaches = {seat: _reach(appraiser, sim, seat) for seat in others}
        for order in orders:
            chance = 1.0
            for seat, source in zip(others, order, strict=True):
                bid, declined = limits[seat]
                if bid:
                    chance *= _step((reaches[source] - bid) / doubt)
                if declined:
                    chance *= _step((declined - reaches[source]) / doubt)
            seatings.append((sim, order))
            chances.append(chance)
    ((sim, order),) = rng.choices(seatings, chances)
    hands = sim.hands.copy()
    for seat, source in zip(others, order, strict=True):
        hands[seat] = sim.hands[source]
    return sim.with_hands(hands)


def _reach(appraiser: Appraiser, sim: Simulation, seat: int) -> int:
    if seat == sim.bidder and sim.suit >= 0:
        return appraiser.reach(sim.melder, sim.hands[seat], sim.suit)
    return appraiser.best_suit(sim.melder, sim.hands[seat])[1]


def _limits(sim: Simulation) -> list[tuple[int, int]]:
    """Return each seat's highest bid, and the price at which it passed. Either may be 0."""
    limits = [(0, 0)] * sim.players
    price, holder = sim.rules.min_bid, -1
    for seat, action, amount in sim.calls:
        if action == BID:
            limits[seat] = (amount, 0)
            price, holder = amount + sim.rules.min_raise, seat
        elif action == PASS and (holder < 0 or holder % sim.sides != seat % sim.sides):
            limits[seat] = (limits[seat][0], price)
    return limits


def _step(excess: float) -> float:
    """Rise smoothly from near 0 to near 1. It avoids `exp`, whose last digit varies by machine."""
    return 0.5001 + 0.5 * excess / sqrt(1 + excess * excess)
