from collections import Counter
from itertools import combinations

import pytest

from meldhall_engine.tournament import Stage, Swap
from tests.support.engine.tournaments import Night, refused


def meetings(night):
    return Counter(tuple(sorted(match.entrants)) for match in night.played)


def all_pairs(entrants, times=1):
    return dict.fromkeys(combinations(sorted(entrants), 2), times)


@pytest.mark.parametrize("size", range(2, 10))
@pytest.mark.parametrize("cycles", [1, 2])
def test_everybody_meets_everybody_in_the_fewest_rounds(size, cycles):
    night = Night(Stage(format="round_robin", cycles=cycles), size).finish()
    assert meetings(night) == all_pairs(night.state.entrants, cycles)
    assert night.state.stage.length == cycles * (size - 1 + size % 2)
    assert {row.byes for row in night.rows.values()} == {cycles * (size % 2)}
    assert night.ranks == {str(seed): seed for seed in range(1, size + 1)}


def test_the_top_two_seeds_meet_last_and_change_seats_the_second_time_round():
    night = Night(Stage(format="round_robin", cycles=2), 6)
    assert (night.lineups(5)[0], night.lineups(10)[0]) == ("1 v 2", "2 v 1")


def test_groups_are_dealt_there_and_back_and_play_only_among_themselves():
    night = Night(Stage(format="round_robin", groups=2), 7).finish()
    assert meetings(night) == all_pairs("145") | all_pairs("2367")
    assert [(row.group, row.rank, row.entrant) for row in night.rows.values()] == [
        *[(1, 1, "1"), (1, 2, "4"), (1, 3, "5")],
        *[(2, 1, "2"), (2, 2, "3"), (2, 3, "6"), (2, 4, "7")],
    ]


def test_a_short_night_plays_only_the_rounds_asked_for():
    night = Night(Stage(format="round_robin", rounds=2), 8).finish()
    assert {row.played for row in night.rows.values()} == {2}


@pytest.mark.parametrize("size", [4, 5])
def test_a_latecomer_still_meets_everybody(size):
    night = Night("round_robin", size)
    night.play_round()
    night.enter("9")
    assert meetings(night.finish()) == all_pairs(night.state.entrants)


def test_a_latecomer_joins_the_smallest_group():
    night = Night(Stage(format="round_robin", groups=2), 7)
    night.enter("9")
    assert meetings(night.finish()) == all_pairs("1459") | all_pairs("2367")


def test_after_a_swap_everybody_still_meets_everybody_once():
    night = Night("round_robin", 6)
    night.play_round()
    night.do(Swap("1", "3"))
    assert "3 v 5" in night.lineups(2)
    assert meetings(night.finish()) == all_pairs("123456")


def test_a_swap_cannot_make_two_sides_meet_once_too_often():
    night = Night("round_robin", 6)
    night.play_round()
    with refused("cannot_swap"):
        night.do(Swap("1", "2"))


def test_entrants_of_different_groups_cannot_change_places():
    with refused("cannot_swap"):
        Night(Stage(format="round_robin", groups=2), 8).do(Swap("1", "2"))


def test_a_group_takes_128_entrants_and_no_more():
    with refused("full"):
        Night("round_robin", 129)
