"""The rules of the auction: who calls next, what they may say, and who has the contract."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.core.seats import NUMBER_OF, SEATS, Seat
from meldhall_engine.hand.turn_rules import (
    bunch_is_open,
    lowest_bid_over,
    next_caller,
    step_at,
    sticks_dealer,
    stuck_bid_amount,
)
from meldhall_engine.rules import Rules
from meldhall_engine.sentences import Points, Sentence


class Call(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    type: Literal["bid", "pass", "bunch"]
    amount: int | None = None


class Contract(Struct, frozen=True):
    seat: Seat
    amount: int


Calls = tuple[Call, ...]


def high_bid(calls: Calls) -> Contract | None:
    for call in reversed(calls):
        if call.amount is not None:
            return Contract(call.seat, call.amount)
    return None


def is_on_step(rules: Rules, amount: int) -> bool:
    return amount % step_at(rules, amount) == 0


def lowest_bid(rules: Rules, calls: Calls) -> int | None:
    """Return the lowest bid that can be made next, or None once `max_bid` is reached."""
    high = high_bid(calls)
    return lowest_bid_over(rules, high.amount if high else 0) or None


def bid_fault(rules: Rules, calls: Calls, amount: int) -> tuple[str, Sentence] | None:
    """Check a bid. Why this bid cannot be made, as a reason and a sentence."""
    lowest = lowest_bid(rules, calls)
    if lowest is None or amount > rules.max_bid:
        return "bid_too_high", Sentence("The bidding cannot go above ", Points(rules.max_bid), ".")
    if amount < lowest:
        return "bid_too_low", Sentence("The bid must be at least ", Points(lowest), ".")
    if not is_on_step(rules, amount):
        step = Points(step_at(rules, amount))
        return "bid_off_step", Sentence("The bid must be a multiple of ", step, ".")
    return None


def has_spoken(calls: Calls, seat: Seat) -> bool:
    return any(call.seat == seat for call in calls)


def may_bunch(rules: Rules, calls: Calls) -> bool:
    """Whether the next player may say bunch."""
    return bunch_is_open(rules, high_bid(calls) is not None)


def next_to_call(rules: Rules, dealer: Seat, calls: Calls) -> Seat | None:
    """Return the seat whose turn it is to call, or None when the auction is over."""
    bidder, passed = -1, 0
    for call in calls:
        if call.amount is not None:
            bidder = NUMBER_OF[call.seat]
        elif call.type == "pass":
            passed |= 1 << NUMBER_OF[call.seat]
    last = NUMBER_OF[calls[-1].seat if calls else dealer]
    caller = next_caller(rules, last, len(calls), bidder, passed)
    return SEATS[rules.players][caller] if caller >= 0 else None


def is_stuck_bid(rules: Rules, amount: int) -> bool:
    """Whether a dealer can have this contract without having bid."""
    return sticks_dealer(rules) and amount == stuck_bid_amount(rules)


def contract_fault(rules: Rules, amount: int) -> tuple[str, Sentence] | None:
    """Say why no auction could end at this amount, if none could."""
    fault = None if is_stuck_bid(rules, amount) else bid_fault(rules, (), amount)
    if fault and fault[0] == "bid_too_low" and stuck_bid_amount(rules) < rules.min_bid:
        lowest, stuck = Points(rules.min_bid), Points(stuck_bid_amount(rules))
        why = Sentence("The bid must be at least ", lowest, ", or ", stuck, " for a stuck dealer.")
        return fault[0], why
    return fault


def final_contract(rules: Rules, dealer: Seat, calls: Calls) -> Contract | None:
    """Return the contract of a finished auction, or None if the hand is thrown in."""
    stuck = Contract(dealer, stuck_bid_amount(rules)) if sticks_dealer(rules) else None
    return high_bid(calls) or stuck
