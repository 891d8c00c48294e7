from random import Random

import pytest
from scipy.stats import ttest_1samp

from meldhall_engine.comparison.mirror import A, B, GameOutcome
from meldhall_engine.comparison.statistics import MatchStatistics


def mirrored_pair(rng, edge):
    """A's true margin is `edge` a hand. Luck with the cards cancels between the tables."""
    luck, hands = rng.gauss(0, 500), rng.randint(3, 9)
    margins = [edge * hands + sign * luck + rng.gauss(0, 100) * hands**0.5 for sign in (1, -1)]
    return [GameOutcome(hands, margin, float(margin > 0)) for margin in margins]


def test_with_games_of_one_length_the_interval_is_students_over_the_pairs():
    tally, margins = MatchStatistics(), [(120, -40), (300, -310), (-20, 90), (55, 5)]
    for pair in margins:
        tally.add([GameOutcome(5, margin, float(margin > 0)) for margin in pair])
    expected = ttest_1samp([sum(pair) / 10 for pair in margins], 0).confidence_interval()
    assert tally.points_interval == pytest.approx(tuple(expected))
    assert (tally.hands, tally.games, tally.win_rate, tally.points_per_hand) == (40, 8, 0.625, 5)


def test_one_pair_of_games_settles_nothing_and_a_clean_sweep_still_has_an_interval():
    tally = MatchStatistics()
    tally.add([GameOutcome(5, 900, 1), GameOutcome(5, 800, 1)])
    assert (tally.points_interval, tally.stronger) == (None, None)
    low, high = tally.win_rate_interval
    assert (low < 0.5, high) == (True, 1)


def test_intervals_cover_the_truth_nineteen_times_in_twenty():
    rng, covered = Random(1), 0
    for _ in range(1000):
        tally = MatchStatistics()
        for _ in range(30):
            tally.add(mirrored_pair(rng, 20))
        low, high = tally.points_interval
        covered += low <= 20 <= high
    assert 930 <= covered <= 970


def first_verdicts(edge, sequential):
    rng, verdicts = Random(2), []
    for _ in range(200):
        tally = MatchStatistics(sequential)
        while tally.sets < 200 and tally.stronger is None:
            tally.add(mirrored_pair(rng, edge))
        verdicts.append(tally.stronger)
    return verdicts


def test_looking_after_every_pair_misleads_the_plain_interval_and_not_the_sequential_one():
    assert first_verdicts(0, sequential=True).count(None) >= 190
    assert first_verdicts(0, sequential=False).count(None) < 150


def test_the_sequential_test_finds_the_stronger_bot():
    assert set(first_verdicts(15, sequential=True)) == {A}
    assert set(first_verdicts(-15, sequential=True)) == {B}


def test_two_versions_on_the_same_deals_are_compared_by_a_paired_test():
    margins = [(120, 100), (-300, -310), (-20, -50), (55, 60)]
    tallies = MatchStatistics(), MatchStatistics()
    for pair in margins:
        for tally, margin in zip(tallies, pair, strict=True):
            tally.add([GameOutcome(5, margin, 1)])
    expected = ttest_1samp([(a - b) / 5 for a, b in margins], 0).confidence_interval()
    assert tallies[0].lead_over(tallies[1]).points_interval == pytest.approx(tuple(expected))
