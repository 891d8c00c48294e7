from random import Random

import numpy as np
import pytest

from benchmarks import noisy
from meldhall_engine.cards import parse_cards
from meldhall_engine.core.seats import SEATS, SIDES
from meldhall_engine.luck.deals import luck_of
from meldhall_engine.presets import PRESETS
from meldhall_engine.simulation import Simulation
from meldhall_engine.text.notation import parse_rules

STANDARD = PRESETS["standard"]
ODD_RULES = [
    "standard all_pass=redeal trump_needs_marriage=true",
    "auction trump_needs_marriage=true misdeal_nines=5",
    "standard pass_cards=0 counters=old max_bid=260",
]


def dealt(rules, rng):
    hand = Simulation.deal(rules, rng)
    return {seat: hand.hand(seat) for seat in SEATS[rules.players]}


def test_all_the_aces_and_tens_are_worth_far_more_than_all_the_jacks_and_nines():
    hands = {
        "N": parse_cards("AS AS TS TS KS KS QS QS JS JS AH AH"),
        "S": parse_cards("AD AD AC AC TH TH TD TD TC TC 9S 9S"),
        "E": parse_cards("KH KH KD KD KC KC JH JH 9H 9H 9D 9D"),
        "W": parse_cards("QH QH QD QD QC QC JD JD JC JC 9C 9C"),
    }
    luck = luck_of(STANDARD, hands)
    # A double run, aces around, both dixes and every trick, less the tables that misbid it.
    assert 0.75 < luck["NS"] / (300 + 100 + 20 + 250) < 1
    assert abs(luck["EW"]) < 60


@pytest.mark.parametrize("name", [*PRESETS, *ODD_RULES])
def test_luck_goes_round_the_table_with_the_cards_so_no_seat_is_favoured(name):
    rules, rng = parse_rules(name), Random(name)
    hands, seats = dealt(rules, rng), SEATS[rules.players]
    moved = {
        seat: rng.sample(hands[seats[n - 1]], len(hands[seat])) for n, seat in enumerate(seats)
    }
    before, after = (list(luck_of(rules, each).values()) for each in (hands, moved))
    assert len(set(before)) == len(SIDES[rules.players])
    assert after == [before[-1], *before[:-1]]


def test_the_figures_that_the_ratings_were_fitted_to_stand():
    """After a change to the playouts, run `make leagues` again. Either build must give these."""
    found = {name: luck_of(rules, dealt(rules, Random(1))) for name, rules in PRESETS.items()}
    assert {name: list(luck.values()) for name, luck in found.items()} == {
        "standard": [111, 424],
        "hayward": [132, 483],
        "classic": [112, 455],
        "auction": [175, 66, 191],
        "double-deck": [43, 34],
    }


@pytest.mark.slow
def test_luck_explains_most_of_a_hands_margin_among_erring_bots():
    rng, margins, edges = Random(4), [], []
    for _ in range(40):
        hands = dealt(STANDARD, rng)
        luck, hand = luck_of(STANDARD, hands), Simulation.from_hands(STANDARD, hands)
        while hand.to_act:
            hand.apply_move(noisy.choose(0.3, hand.view(hand.to_act), rng))
        margins.append(hand.margin(0))
        edges.append(luck["NS"] - luck["EW"])
    assert np.var(np.subtract(margins, edges)) < 0.5 * np.var(margins)
