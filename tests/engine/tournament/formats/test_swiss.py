from collections import Counter
from random import Random

import pytest

from meldhall_engine.tournament import Stage
from tests.support.engine.tournaments import Night


def swiss(size, rounds=None, **terms):
    return Night(Stage(format="swiss", rounds=rounds, **terms), size)


def byes(night):
    return [match.entrants[0] for match in night.matches if match.is_bye]


def meetings(night):
    return Counter(frozenset(match.entrants) for match in night.played)


def test_the_top_half_meets_the_bottom_half_and_then_winners_meet_winners():
    night = swiss(8)
    night.play_round()
    assert night.lineups(1) == ["1 v 5", "2 v 6", "3 v 7", "4 v 8"]
    assert night.lineups(2) == ["1 v 3", "2 v 4", "5 v 7", "6 v 8"]


def test_by_default_there_are_just_enough_rounds_to_leave_one_side_unbeaten():
    night = swiss(16).finish()
    assert night.state.stage.length == 4
    assert Counter(row.wins for row in night.rows.values()) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rank_by", ["wins", "points"])
def test_nobody_meets_twice_while_that_can_be_avoided(seed, rank_by):
    random = Random(seed)
    night = swiss(12 + seed, 6, rank_by=rank_by).finish(lambda match: random.randrange(2))
    assert set(meetings(night).values()) == {1}


def test_rematches_that_cannot_be_avoided_are_spread_evenly():
    assert list(meetings(swiss(4, 6).finish()).values()) == [2] * 6


def test_the_bye_goes_to_the_lowest_who_has_not_had_one():
    night = swiss(5, 2)
    night.play_round(lambda match: 1)
    assert byes(night) == ["5", "2"]


@pytest.mark.parametrize("size", [3, 5, 7])
def test_everybody_has_a_bye_before_anybody_has_two(size):
    had = byes(swiss(size, 2 * size).finish())
    assert len(set(had[:size])) == len(set(had[size:])) == size


def test_a_round_that_a_side_chose_to_miss_earns_it_nothing():
    night = swiss(6, 3)
    night.withdraw("6", after_match=True)
    night.play_round()
    night.arrive("6")
    row = night.finish().rows["6"]
    assert (row.played, row.byes, row.wins) == (2, 0, 0)
    assert row.points == sum(
        m.points[m.sides.index(("6",))] for m in night.played if "6" in m.entrants
    )


def test_when_everybody_has_left_it_ends_for_want_of_entrants():
    night = swiss(4, 3)
    night.play_round()
    night.withdraw(*"1234", after_match=True)
    night.play_round()
    assert night.state.ending == "too_few_entrants"
    assert night.ranks["1"] == 1


def test_it_goes_on_again_if_enough_come_back():
    night = swiss(4, 3)
    night.withdraw(*"1234")
    assert night.state.ending == "too_few_entrants"
    night.arrive("1", "2")
    assert night.finish().state.ending == "completed"
