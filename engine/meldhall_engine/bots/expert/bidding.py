"""The expert's calls in the auction, and its choice of trump."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from meldhall_engine.bots.expert.rollout import likely_trumps, roll_out, trump_strength
from meldhall_engine.bots.expert.sampling import SampledDeal, sample_deals
from meldhall_engine.bots.expert.selection import best_by_halving
from meldhall_engine.cards import SUITS, Suit
from meldhall_engine.core.seats import SEATS, Seat
from meldhall_engine.game import View
from meldhall_engine.hand.auction import Contract, high_bid, stuck_at
from meldhall_engine.moves import Bid, Move, NameTrump, Pass

_BATCH = 12
_BATCHES = 5
_TRUMP_TRIALS = 90


def choose_call(view: View, rng: Random) -> Move:
    """Bid if playing the hand at that price comes out better than letting somebody else play it."""
    assert view.seat is not None
    if view.bid_range is None:
        return Pass()
    ours = Contract(view.seat, view.bid_range.min)
    suits = likely_trumps(view.rules, view.hand)[:2]
    gains: dict[Suit, list[float]] = {suit: [] for suit in suits}
    dealt = deals_fitting_the_bids(view, rng)
    for _ in range(_BATCHES if suits else 0):
        for sample in islice(dealt, _BATCH):
            passing = _payoff_if_we_pass(view, sample)
            for suit, gained in gains.items():
                gained.append(roll_out(view, sample, ours, suit) - passing)
        best = max(gains.values(), key=fmean)
        if abs(fmean(best)) > 2 * pstdev(best) / sqrt(len(best)):
            break
    return Bid(ours.amount) if any(fmean(gained) > 0 for gained in gains.values()) else Pass()


def choose_trump(view: View, rng: Random) -> Move:
    contract = view.contract
    assert contract is not None
    judges: Iterator[Callable[[Suit], float]] = (
        partial(roll_out, view, sample, contract) for sample in deals_fitting_the_bids(view, rng)
    )
    return NameTrump(
        best_by_halving(likely_trumps(view.rules, view.hand)[:3], judges, _TRUMP_TRIALS)
    )


def deals_fitting_the_bids(view: View, rng: Random) -> Iterator[SampledDeal]:
    """Yield deals in which the highest other bidder has the strongest unseen hand."""
    high = high_bid(tuple(call for call in view.bids if call.seat != view.seat))
    bidder = view.contract.seat if view.phase == "pass" and view.contract else high and high.seat
    others = [seat for seat in SEATS[view.rules.players] if seat != view.seat]
    suits = (view.trump,) if view.trump else SUITS
    for sample in sample_deals(view, rng):
        # Once the partner has passed cards, the hands are no longer alike and cannot be swapped.
        if bidder and view.phase != "return":
            best = max(others, key=lambda seat: max(trump_strength(s, sample[seat]) for s in suits))
            sample[bidder], sample[best] = sample[best], sample[bidder]
        yield sample


def _payoff_if_we_pass(view: View, sample: SampledDeal) -> float:
    """Return what passing is worth. With no bid yet, the best hand still to speak opens."""
    rules, contract = view.rules, high_bid(view.bids)
    if contract is None:
        spoken = {view.seat, *(call.seat for call in view.bids)}
        waiting: list[Seat] = [seat for seat in SEATS[rules.players] if seat not in spoken]
        if not waiting:
            return 0
        opener = max(waiting, key=lambda seat: max(trump_strength(s, sample[seat]) for s in SUITS))
        contract = Contract(opener, stuck_at(rules) if opener == view.dealer else rules.min_bid)
    trump = next(iter(likely_trumps(rules, sample[contract.seat])), None)
    return roll_out(view, sample, contract, trump)
