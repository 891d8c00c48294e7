import math
from statistics import mean

import pytest

from meldhall_engine.game import Cancel, Tick, due
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.ladder.outcomes import outcome_of
from meldhall_engine.ladder.standings import ResultCount, WinLossRecord, standings
from meldhall_engine.ladder.terms import ANCHOR
from tests.support.engine.games import Table
from tests.support.engine.ladder_simulation import INDIVIDUAL, PAIRS, TRUSTED, misses

HOUSE = (ANCHOR, ANCHOR)


def games(side, against, wins, losses):
    found = [ResultCount(side, against, 1, 0, 0, wins), ResultCount(side, against, 0, 0, 1, losses)]
    return [each for each in found if each.times]


def test_three_wins_in_four_are_191_points_and_twice_that_for_one_seat_of_two():
    results = games(("a", "a"), HOUSE, 30_000, 10_000) + games(("b", ANCHOR), HOUSE, 30_000, 10_000)
    found = standings(results).estimates
    assert list(found) == ["b", "a", ANCHOR]
    assert found[ANCHOR] == (1500, 0)
    assert found["a"].rating == pytest.approx(1500 + 400 * math.log10(3), abs=0.2)
    assert found["b"].rating == pytest.approx(1500 + 800 * math.log10(3), abs=0.4)
    textbook = 1.96 * 400 / math.log(10) / math.sqrt(40_000 * 0.75 * 0.25)
    assert found["a"].margin == pytest.approx(textbook, rel=0.01)


def test_the_unbeaten_and_those_who_never_met_the_anchor_stay_finite():
    results = games(("a", "a"), HOUSE, 10**6, 0) + games(("b", "b"), ("a", "a"), 10**6, 0)
    found = standings(results + games(("c", "c"), ("d", "d"), 0, 5)).estimates
    assert 1500 < found["a"].low < found["b"].rating < 10_000
    assert found["c"].rating < found["d"].rating
    assert 300 < found["c"].margin < 2000


def test_twins_are_one_observation():
    def margin(*records):
        results = [
            ResultCount(("a", "a"), HOUSE, w, 0, 2 - w, n) for w, n in enumerate(records) if n
        ]
        return standings(results).estimates["a"].margin

    apart = standings(games(("a", "a"), HOUSE, 1000, 1000)).estimates["a"].margin
    assert margin(250, 500, 250) == pytest.approx(apart, rel=0.02)
    assert margin(500, 0, 500) == pytest.approx(apart * 2**0.5, rel=0.02)
    assert 0 < margin(0, 1000, 0) < margin(50, 900, 50) < apart / 2


def test_wins_that_came_with_the_cards_count_for_less_and_narrow_the_interval():
    def table(good_cards, bad_cards):
        """It wins four games in five with the good cards, and one in five with the bad."""
        won, lost = (0.8 * good_cards, 0.2 * bad_cards), (0.2 * good_cards, 0.8 * bad_cards)
        counts = [
            ResultCount(
                ("a", "a"),
                HOUSE,
                wins,
                0,
                1 - wins,
                good + bad,
                good + bad,
                300 * (good - bad),
                300**2 * (good + bad),
            )
            for wins, (good, bad) in ((1, won), (0, lost))
        ]
        blind = [ResultCount(*each[:6]) for each in counts]
        return standings(counts).estimates["a"], standings(blind).estimates["a"]

    found, blind = table(5500, 4500)
    assert blind.rating == pytest.approx(1500 + 400 * math.log10(53 / 47), abs=0.1)
    assert found.rating == pytest.approx(1500, abs=0.5)
    # Knowing the cards leaves a variance of 0.16 in a game, out of 0.25.
    assert found.margin == pytest.approx(0.8 * blind.margin, rel=0.01)


def test_records_count_each_game_once_for_each_opponent():
    results = [
        *games(("a", "b"), HOUSE, 3, 1),
        ResultCount(("a", ANCHOR), ("b", ANCHOR), 0, 1, 0, 2),
    ]
    found = standings(results)
    assert found.records == {
        "a": WinLossRecord(3, 2, 1),
        "b": WinLossRecord(3, 2, 1),
        ANCHOR: WinLossRecord(1, 0, 3),
    }
    assert found.head_to_head["a"] == {ANCHOR: WinLossRecord(3, 2, 1), "b": WinLossRecord(0, 2, 0)}


@pytest.mark.slow
def test_intervals_hold_the_true_strength_95_times_in_100():
    """`make ladder-coverage` measures each kind of ladder by itself, and at more sizes."""
    kinds = [(INDIVIDUAL, 0), (PAIRS, 0), (TRUSTED, 0.8)]
    runs = (misses(terms, 8, 60, seed, luck) for terms, luck in kinds for seed in range(50))
    assert 0.93 <= 1 - mean(miss for run in runs for miss, _ in run) <= 0.97


def test_a_bot_that_never_moves_loses_and_its_partner_does_not():
    table = Table(clock=TimeControl(1, 0))
    while not table.game.end:
        if table.game.to_act == "S":
            table.do(Tick(table.secret(), due(table.game)))
        else:
            table.move(table.legal[0])
    assert table.game.end.ending == "no_show"
    assert outcome_of(table.game) == (("player-E", "player-W"), ("player-S", "player-S"), 2)
    table.do(Cancel())
    assert outcome_of(table.game) is None
