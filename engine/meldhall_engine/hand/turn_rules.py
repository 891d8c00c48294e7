"""Whose turn it is before the first card, and what is open to them. A wheel compiles this.

The decider, the audit and `Simulation` keep a hand in different forms, and all ask here. Seats are
numbered clockwise from North, and -1 is nobody.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from meldhall_engine.rules import Rules, widow_size

if TYPE_CHECKING:
    from mypy_extensions import i64


def step_at(rules: Rules, amount: int) -> int:
    """Return the number that a bid of this size must be a multiple of."""
    return rules.big_bid_step if 0 < rules.big_bids_above < amount else rules.bid_step


def round_up_to_bid(rules: Rules, amount: int) -> int:
    """Return the first bid that is on a step and no lower than this, or 0 past `max_bid`."""
    while amount % step_at(rules, amount):
        amount += 1
    return amount if amount <= rules.max_bid else 0


def lowest_bid_over(rules: Rules, high: int) -> int:
    """Return the lowest bid that tops `high`, or 0 if there is none. A `high` of 0 is no bid."""
    return round_up_to_bid(rules, high + rules.min_raise if high else rules.min_bid)


def stuck_bid_amount(rules: Rules) -> int:
    """Give the bid that the dealer must take, under rules that stick the dealer."""
    return rules.stuck_bid or rules.min_bid


def sticks_dealer(rules: Rules) -> bool:
    return rules.all_pass == "dealer_stuck"


def next_caller(rules: Rules, last: i64, calls: i64, bidder: i64, passed: i64) -> i64:
    """Return who calls after seat `last`, or -1 when the auction is over.

    So far there have been `calls` calls, and `passed` has a bit for each seat that is out.
    """
    players: i64 = rules.players
    if bidder < 0:
        asked = players - 1 if sticks_dealer(rules) else players
        return (last + 1) % players if calls < asked else -1
    seat = last
    for _ in range(players):
        seat = (seat + 1) % players
        if seat != bidder and not passed >> seat & 1:
            return seat
    return -1


def bunch_is_open(rules: Rules, somebody_bid: bool) -> bool:
    # Nobody has a second turn before there is a bid, so this is also the player's first.
    return rules.bid_or_bunch and not somebody_bid


def misdeal_is_open(rules: Rules, phase: str, has_spoken: bool, nines: int) -> bool:
    """Whether a seat has the nines for a misdeal, and this is its first turn.

    A stuck dealer's first turn is to name trump, unless a widow came first.
    """
    if has_spoken or not 0 < rules.misdeal_nines <= nines:
        return False
    return phase == "auction" or (phase == "trump" and not widow_size(rules))


def may_name_trump(rules: Rules, has_marriage: bool) -> bool:
    """Whether the bidder may name a suit as trump."""
    return has_marriage or not rules.trump_needs_marriage


def going_set_is_open(rules: Rules, phase: str, play_has_begun: bool) -> bool:
    return not play_has_begun and rules.go_set and phase == "play"


def phase_after_trump(rules: Rules) -> Literal["bury", "pass", "play"]:
    return "bury" if widow_size(rules) else "pass" if rules.pass_cards else "play"


def cards_to_give(rules: Rules, phase: str) -> int:
    """Return how many cards are to be passed, returned or buried in this phase."""
    if phase == "bury":
        return widow_size(rules)
    return rules.pass_cards if phase in ("pass", "return") else 0
