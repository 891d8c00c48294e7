"""The rules of the auction: who calls next, what they may say, and who has the contract."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.core.seats import CLOCKWISE_FROM, LEFT_OF, Seat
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


def step_at(rules: Rules, amount: int) -> int:
    """Return the number that a bid of this size must be a multiple of."""
    return rules.big_bid_step if 0 < rules.big_bids_above < amount else rules.bid_step


def is_on_step(rules: Rules, amount: int) -> bool:
    return amount % step_at(rules, amount) == 0


def lowest_bid(rules: Rules, calls: Calls) -> int | None:
    """Return the lowest bid that can be made next, or None once `max_bid` is reached."""
    amount = rules.min_bid
    for call in calls:
        if call.amount is not None:
            amount = call.amount + rules.min_raise
    while amount % step_at(rules, amount):
        amount += 1
    return amount if amount <= rules.max_bid else None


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
    # Nobody has a second turn before there is a bid, so this is also the player's first.
    return rules.bid_or_bunch and high_bid(calls) is None


def next_to_call(rules: Rules, dealer: Seat, calls: Calls) -> Seat | None:
    """Return the seat whose turn it is to call, or None when the auction is over."""
    left = LEFT_OF[rules.players][calls[-1].seat if calls else dealer]
    bidder, passed = None, []
    for call in calls:
        if call.amount is not None:
            bidder = call.seat
        elif call.type == "pass":
            passed.append(call.seat)
    if bidder is None:
        asked = rules.players - 1 if rules.all_pass == "dealer_stuck" else rules.players
        return left if len(calls) < asked else None
    for seat in CLOCKWISE_FROM[rules.players][left]:
        if seat != bidder and seat not in passed:
            return seat
    return None


def stuck_at(rules: Rules) -> int:
    """Give the bid that the dealer must take, under rules that stick the dealer."""
    return rules.stuck_bid or rules.min_bid


def is_stuck_bid(rules: Rules, amount: int) -> bool:
    """Whether a dealer can have this contract without having bid."""
    return rules.all_pass == "dealer_stuck" and amount == stuck_at(rules)


def contract_fault(rules: Rules, amount: int) -> tuple[str, Sentence] | None:
    """Say why no auction could end at this amount, if none could."""
    fault = None if is_stuck_bid(rules, amount) else bid_fault(rules, (), amount)
    if fault and fault[0] == "bid_too_low" and stuck_at(rules) < rules.min_bid:
        lowest, stuck = Points(rules.min_bid), Points(stuck_at(rules))
        why = Sentence("The bid must be at least ", lowest, ", or ", stuck, " for a stuck dealer.")
        return fault[0], why
    return fault


def final_contract(rules: Rules, dealer: Seat, calls: Calls) -> Contract | None:
    """Return the contract of a finished auction, or None if the hand is thrown in."""
    stuck = Contract(dealer, stuck_at(rules)) if rules.all_pass == "dealer_stuck" else None
    return high_bid(calls) or stuck
