from random import Random

import pytest

from meldhall_engine.meld import count_meld
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import deck_of, hand_size
from meldhall_engine.text.notation import parse_rules
from tests.support.engine.games import cards

RUN = "AD TD KD QD JD "
ROUNDHOUSE = "KS QS KH QH KD QD KC QC "
ACES = "AS AH AD AC "


@pytest.mark.parametrize(
    ("rules", "hand", "total"),
    [
        ("standard", "AS TS 9S JH", 0),
        ("standard", RUN, 150),
        ("standard", RUN + "KD", 150),
        ("standard", RUN + "KD QD", 190),
        ("standard", RUN * 2, 300),
        ("standard", "AH TH KH QH JH", 20),
        ("standard", "KD QD KD QD 9D 9D", 100),
        ("standard", "KC KC QC", 20),
        ("standard", ACES * 2, 200),
        ("standard", "JS JH JD JC QS", 80),
        ("standard", "QS QS JD JD", 300),
        ("standard", ROUNDHOUSE, 240),
        ("standard", ROUNDHOUSE + "AD TD JD", 390),
        ("hayward", "KC KC QC", 40),
        ("hayward", "KD QD QD", 80),
        ("hayward", "KC KC QC QC", 40),
        ("hayward", "KC KC", 0),
        ("hayward", RUN, 150),
        ("hayward", RUN + "QD", 190),
        ("hayward", RUN + "KD QD", 190),
        ("hayward", RUN * 2, 300),
        ("classic", RUN + "KD", 190),
        ("classic", RUN + "KD QD", 230),
        ("classic", RUN * 2, 1500),
        ("classic", ACES * 2, 1000),
        ("double-deck", RUN * 3, 225),
        ("double-deck", RUN * 2 + "KD QD", 154),
        ("double-deck", ACES * 4, 200),
        ("double-deck", "QS JD " * 3, 60),
        ("double-deck", ROUNDHOUSE, 24),
        ("standard, run_adds_marriage=yes", RUN, 190),
        ("standard, run_adds_marriage=yes", RUN + "KD QD", 230),
        ("standard, run=250", RUN * 2, 500),
        ("standard, pinochle=50", "QS QS JD JD", 300),
        ("standard, pinochle=40/80", "QS QS JD JD", 80),
        ("standard, run=30", RUN, 40),
        ("standard, dix=0", "9D", 0),
    ],
)
def test_meld_with_diamonds_trump(rules, hand, total):
    assert count_meld(parse_rules(rules), "D", cards(hand)).total == total


def test_two_marriages_and_a_pinochle_show_all_five_cards():
    counted = count_meld(PRESETS["standard"], "C", cards("KS KS QS QS JD"))
    assert (counted.total, counted.cards) == (80, cards("KS KS QS QS JD"))


def test_only_the_cards_that_meld_are_shown():
    counted = count_meld(PRESETS["standard"], "D", cards(RUN + "AD KD QD QS QS 9H"))
    assert counted.cards == cards("QS AD TD KD KD QD QD JD")


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_order_does_not_matter_and_the_shown_cards_prove_the_meld(rules):
    rng = Random(1)
    for _ in range(300):
        hand = rng.sample(deck_of(rules), hand_size(rules))
        counted = count_meld(rules, "H", hand)
        assert counted == count_meld(rules, "H", rng.sample(hand, len(hand)))
        assert counted == count_meld(rules, "H", counted.cards)
        assert all(counted.cards.count(card) <= hand.count(card) for card in counted.cards)
