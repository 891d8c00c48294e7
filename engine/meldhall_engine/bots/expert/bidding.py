"""Bid while playing the hand at that price comes out better than letting somebody else play it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from meldhall_engine.auction import Contract, high_bid
from meldhall_engine.bots.expert.racing import race
from meldhall_engine.bots.expert.rehearsal import likely_trumps, promise, rehearse
from meldhall_engine.bots.expert.worlds import World, worlds
from meldhall_engine.cards import SUITS, Suit
from meldhall_engine.game import View
from meldhall_engine.moves import Bid, Move, NameTrump, Pass
from meldhall_engine.seats import SEATS, Seat

_BATCH = 12
_BATCHES = 5
_TRUMP_TRIALS = 90


def call(view: View, rng: Random) -> Move:
    assert view.seat is not None
    if view.bid_range is None:
        return Pass()
    ours = Contract(view.seat, view.bid_range.min)
    suits = likely_trumps(view.rules, view.hand)[:2]
    gains: dict[Suit, list[float]] = {suit: [] for suit in suits}
    dealt = told_by_the_bids(view, rng)
    for _ in range(_BATCHES if suits else 0):
        for world in islice(dealt, _BATCH):
            passing = _if_we_pass(view, world)
            for suit, gained in gains.items():
                gained.append(rehearse(view, world, ours, suit) - passing)
        best = max(gains.values(), key=fmean)
        if abs(fmean(best)) > 2 * pstdev(best) / sqrt(len(best)):
            break
    return Bid(ours.amount) if any(fmean(gained) > 0 for gained in gains.values()) else Pass()


def name_trump(view: View, rng: Random) -> Move:
    contract = view.contract
    assert contract is not None
    judges: Iterator[Callable[[Suit], float]] = (
        partial(rehearse, view, world, contract) for world in told_by_the_bids(view, rng)
    )
    return NameTrump(race(likely_trumps(view.rules, view.hand)[:3], judges, _TRUMP_TRIALS))


def told_by_the_bids(view: View, rng: Random) -> Iterator[World]:
    """Worlds in which the unseen hand that promises most is with the highest other bidder."""
    high = high_bid(tuple(call for call in view.bids if call.seat != view.seat))
    bidder = view.contract.seat if view.phase == "pass" and view.contract else high and high.seat
    others = [seat for seat in SEATS[view.rules.players] if seat != view.seat]
    suits = (view.trump,) if view.trump else SUITS
    for world in worlds(view, rng):
        # Once the partner has passed cards, the hands are no longer alike and cannot be swapped.
        if bidder and view.phase != "return":
            best = max(others, key=lambda seat: max(promise(s, world[seat]) for s in suits))
            world[bidder], world[best] = world[best], world[bidder]
        yield world


def _if_we_pass(view: View, world: World) -> float:
    """The high bid stands. With none, the best hand that has yet to speak opens."""
    rules, contract = view.rules, high_bid(view.bids)
    if contract is None:
        spoken = {view.seat, *(call.seat for call in view.bids)}
        waiting: list[Seat] = [seat for seat in SEATS[rules.players] if seat not in spoken]
        if not waiting:
            return 0
        opener = max(waiting, key=lambda seat: max(promise(s, world[seat]) for s in SUITS))
        contract = Contract(opener, rules.min_bid)
    trump = next(iter(likely_trumps(rules, world[contract.seat])), None)
    return rehearse(view, world, contract, trump)
