from math import exp
from random import Random

import pytest

from meldhall_engine.screen.sequential_testing import SequentialTest, combined_evidence
from meldhall_engine.screen.thrown_games import evidence_of_throwing


def test_a_fair_game_leaves_the_average_purse_as_it_was():
    # Every run of three scores, where 1 comes 60% of the time and -1 the rest: a mean of 0.2.
    expected = 0.0
    for run in range(8):
        test, chance = SequentialTest(allowed=0.2, limit=1.0), 1.0
        for won in (run & 1, run & 2, run & 4):
            test.bet_on(1 if won else -1)
            chance *= 0.6 if won else 0.4
        expected += chance * exp(test.growth)
    assert expected == pytest.approx(1)


def test_a_few_freak_hands_raise_no_flag_however_large_their_scores():
    test = SequentialTest(allowed=0.0, limit=1.0)
    for _ in range(9):
        test.bet_on(1e9)
    # No bet more than doubles a purse, and 2 ** 9 is under 1,000.
    assert 0 < combined_evidence([test]) < 1


def shares(rng, *averages):
    return [min(1, max(0, rng.gauss(average, 0.15))) for average in averages]


def test_only_playing_worse_against_one_opponent_is_throwing():
    rng = Random(1)
    every_other_game = [place for place in range(400) if place // 8 % 2][:-8]
    thrown = shares(rng, *(0.6 if place in every_other_game else 0.2 for place in range(400)))
    assert evidence_of_throwing(thrown, every_other_game) > 1
    assert evidence_of_throwing(shares(rng, *[0.6] * 400), every_other_game) < 1


@pytest.mark.parametrize("averages", [(0.6, 0.6, 0.2), (0.2, 0.6, 0.6)])
def test_a_player_who_gets_better_or_worse_between_opponents_is_not_throwing(averages):
    played = shares(Random(2), *(average for average in averages for _ in range(150)))
    assert evidence_of_throwing(played, range(150, 300)) < 1
