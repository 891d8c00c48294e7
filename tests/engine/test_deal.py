from collections import Counter

import pytest

from meldhall_engine.cards import RANKS, in_order
from meldhall_engine.deal import cut, deal, shuffle
from meldhall_engine.presets import PRESETS

STANDARD = PRESETS["standard"]


def test_each_card_is_as_likely_as_another_to_be_on_top():
    tops = Counter(shuffle(STANDARD, "test", str(seed))[0] for seed in range(12_000))
    # Chi-squared with 23 degrees of freedom passes 49.7 once in a thousand.
    assert sum((seen - 500) ** 2 / 500 for seen in tops.values()) < 49.7


@pytest.mark.parametrize(("preset", "packet"), [("standard", 4), ("hayward", 3)])
def test_cards_go_out_in_packets_from_the_dealers_left(preset, packet):
    deck = shuffle(PRESETS[preset], "meldhall deal", "secret")
    first = [card for place, card in enumerate(deck) if place // packet % 4 == 0]
    assert deal(PRESETS[preset], "W", "secret").hands["N"] == in_order(first)


def test_the_highest_rank_wins_the_cut_and_those_who_tie_draw_again():
    cuts = [cut(STANDARD, str(seed)) for seed in range(100)]
    for rounds, dealer in cuts:
        for drawn, still_in in zip(rounds, [*rounds[1:], [dealer]], strict=True):
            best = min(RANKS.index(card[0]) for card in drawn.values())
            assert [s for s, card in drawn.items() if card[0] == RANKS[best]] == list(still_in)
    assert any(len(rounds) > 1 for rounds, _ in cuts)
    assert {dealer for _, dealer in cuts} == set("NESW")
