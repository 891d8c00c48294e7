from random import Random

import pytest

from meldhall_engine.meld import count_meld
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import deck_of
from meldhall_engine.scores.limits import is_unlikely_score, most_meld, score_range, score_unit
from meldhall_engine.text.notation import parse_rules
from tests.support.engine.games import Table
from tests.support.engine.playouts import wild_move

FOUR_HANDS = parse_rules("standard hands=4")


def test_four_standard_hands_have_the_limits_that_the_deck_gives():
    # Two runs, their two royal marriages, six others, two dix, double arounds, double pinochle.
    meld = 300 + 80 + 120 + 20 + 200 + 160 + 120 + 80 + 300
    assert most_meld(FOUR_HANDS) == meld
    assert score_range(FOUR_HANDS, (9100, 640)) == (4 * -2000, 4 * (meld + 250))


@pytest.mark.parametrize(
    ("rules", "unit"),
    [
        ("standard", 10),
        ("standard counters=fives", 5),
        ("standard counters=old", 1),
        ("standard counters=old round_to=10", 10),
        ("standard bid_step=5", 5),
        ("standard big_bids_above=300", 5),
        ("double-deck", 1),
    ],
)
def test_a_score_comes_in_the_largest_unit_that_the_rules_keep_to(rules, unit):
    assert score_unit(parse_rules(rules)) == unit


@pytest.mark.parametrize("preset", PRESETS)
def test_no_sharing_out_of_the_deck_has_more_meld_than_the_limit(preset):
    rules, rng = PRESETS[preset], Random(preset)
    for _ in range(50):
        deck = rng.sample(deck_of(rules), len(deck_of(rules)))
        cut = rng.choice([0, len(deck) // 2])
        melds = (count_meld(rules, "S", cards).total for cards in (deck[:cut], deck[cut:]))
        assert sum(melds) <= most_meld(rules)


@pytest.mark.parametrize("rules", [*PRESETS, "standard counters=old round_to=5"])
@pytest.mark.parametrize("length", ["hands=2", "hand_limit=3"])
def test_no_game_that_was_really_played_is_impossible(rules, length):
    table = Table(f"{rules} {length}", enforcement="table")
    while table.game.to_act:
        table.move(wild_move(table, renege_rate=0.02))
    scores = list(table.game.scores.values())
    least, most = score_range(table.rules, scores)
    assert all(least <= n <= most and n % score_unit(table.rules) == 0 for n in scores)


@pytest.mark.parametrize(
    ("scores", "asked"),
    [((910, 640), False), ((1850, -560), False), ((4100, 640), True), ((90, 60), True)],
)
def test_a_doubled_or_dropped_zero_looks_like_a_slip(scores, asked):
    assert is_unlikely_score(FOUR_HANDS, scores) == asked
