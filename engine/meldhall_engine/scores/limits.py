"""Telling which totals the rules cannot give, and which look like a slip of the finger.

A bound is generous, since a true score that is refused cannot be entered at all.
"""

from collections.abc import Sequence
from math import ceil, gcd

from msgspec.structs import asdict, astuple

from meldhall_engine.hand.scoring import CARD_POINTS, all_trick_points, last_trick_bonus
from meldhall_engine.hand.turn_rules import stuck_bid_amount
from meldhall_engine.rules import Rules, deck_of

# The most hands that are added to a level game which needs a winner.
EXTRA_HANDS = 4

# A plain marriage can be held in each suit but trump.
_SUITS_WITH = {"marriage": 3}


def meld_unit(rules: Rules) -> int:
    """Return the number that every meld is a multiple of."""
    return gcd(*(value for values in astuple(rules.meld) for value in values))


def trick_unit(rules: Rules) -> int:
    """Return the number that a side's trick points are a multiple of."""
    return gcd(*CARD_POINTS[rules.counters].values(), last_trick_bonus(rules))


def score_unit(rules: Rules) -> int:
    """Return the number that every score as played is a multiple of."""
    big_step = rules.big_bid_step if rules.big_bids_above else 0
    unit = gcd(
        meld_unit(rules), trick_unit(rules), rules.bid_step, big_step, stuck_bid_amount(rules)
    )
    return rules.round_to if unit % rules.round_to else unit


def most_meld(rules: Rules) -> int:
    """Return an upper bound on all the meld in one deal, however its cards are shared out."""
    copies = deck_of(rules).count("AS")
    lone_royals = rules.bigamous_marriages or rules.run_extras
    total = 0
    for name, values in asdict(rules.meld).items():
        times = copies * (2 if lone_royals and name.endswith("marriage") else 1)
        best_rate = max(value / held for held, value in enumerate(values, 1))
        total += ceil(best_rate * times) * _SUITS_WITH.get(name, 1)
    return total


def score_range(rules: Rules, scores: Sequence[int]) -> tuple[int, int]:
    """Return the least and most that a side can have at the end of a game with these scores.

    A level game may run to extra hands, and then ends close.
    """
    paid_over = rules.max_bid if rules.set_penalty == "bid_to_opponents" else 0
    gain = most_meld(rules) + all_trick_points(rules) + paid_over + rules.round_to // 2
    loss = 0 if paid_over else rules.max_bid + rules.round_to // 2
    first, second, *_ = sorted(scores, reverse=True)
    hands = (rules.hands or rules.hand_limit) + EXTRA_HANDS * (first - second <= gain + loss)
    # Of three, two who are level at the target play on.
    stops_at_target = not rules.hands and rules.players == 4
    return -loss * hands, rules.target + gain if stops_at_target else gain * hands


def is_unlikely_score(rules: Rules, scores: Sequence[int]) -> bool:
    """Whether the scores are possible, but look as if a zero was doubled or dropped."""
    low, high = score_range(rules, scores)
    if any(score % score_unit(rules) or not low <= score <= high for score in scores):
        return False
    if rules.hands:
        most, least = (
            (rules.hands + 1) * _good_hand_score(rules),
            -(rules.hands + 1) * rules.min_bid,
        )
        small = rules.hands * all_trick_points(rules) // 4
    else:
        most, least, small = (
            rules.target + 2 * _good_hand_score(rules),
            -rules.target,
            rules.target // 4,
        )
    return max(scores) > most or min(scores) < least or sum(map(abs, scores)) < small


def is_unlikely_meld(rules: Rules, meld: int) -> bool:
    return meld > 2 * _good_hand_score(rules)


def _good_hand_score(rules: Rules) -> int:
    """Return about what a side scores in a good hand: every trick and the lowest bid."""
    return all_trick_points(rules) + rules.min_bid
