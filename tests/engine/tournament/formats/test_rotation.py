from collections import Counter
from itertools import combinations, product

import pytest

from meldhall_engine.tournament import Stage, Swap
from tests.support.engine.tournaments import Night


def rotation(size, rounds=None, **setup):
    return Night(Stage(format="rotation", rounds=rounds), size, **setup)


def partners(night):
    return Counter(frozenset(side) for match in night.played for side in match.sides)


def opponents(night):
    facing = (two for match in night.played for two in combinations(match.sides, 2))
    return Counter(frozenset(both) for two in facing for both in product(*two))


@pytest.mark.parametrize("size", [4, 5, 8, 9, 12, 13])
def test_a_full_night_gives_each_player_every_partner_once_and_every_opponent_twice(size):
    night, pairs = rotation(size).finish(), size * (size - 1) // 2
    assert list(partners(night).values()) == [1] * pairs
    assert list(opponents(night).values()) == [2] * pairs


@pytest.mark.parametrize("size", [6, 7, 10, 11])
def test_spare_players_sit_out_in_turn(size):
    sat_out = [row.byes for row in rotation(size, 5).finish().rows.values()]
    assert sum(sat_out) == 5 * (size % 4)
    assert max(sat_out) - min(sat_out) <= 1


def test_partners_each_take_their_sides_whole_score_and_the_most_points_win():
    night = rotation(4, 1)
    winners, losers = night.ready[0].sides
    night.score("s1r1m1", 820, 400)
    rows = {entrant: (row.rank, row.points) for entrant, row in night.rows.items()}
    assert rows == dict.fromkeys(winners, (1, 820)) | dict.fromkeys(losers, (3, 400))


def test_the_rounds_to_come_are_drawn_again_without_somebody_who_leaves():
    night = rotation(9, 4)
    night.withdraw("1", after_match=True)
    assert all("1" not in match.entrants for match in night.matches if match.round > 1)
    assert set(partners(night.finish()).values()) == {1}


def test_somebody_who_steps_out_and_is_back_in_time_leaves_the_schedule_as_printed():
    night = rotation(10, 5)
    printed = [(match.sides, match.table) for match in night.matches]
    night.withdraw("3", after_match=True)
    night.arrive("3")
    assert [(match.sides, match.table) for match in night.matches] == printed


def test_a_latecomer_plays_from_the_next_round():
    night = rotation(7, 3)
    night.enter("8")
    assert night.finish().rows["8"].played == 2


def test_two_players_can_change_places_in_a_round_still_to_come():
    night = rotation(8, 3)
    before = night.lineups(3)
    night.do(Swap("1", "2", round=3))
    assert night.lineups(3) == [each.translate(str.maketrans("12", "21")) for each in before]


def test_three_handed_each_plays_alone_and_meets_each_other_once():
    night = rotation(9, rules="auction").finish()
    assert {tuple(map(len, match.sides)) for match in night.matches} == {(1, 1, 1)}
    assert list(opponents(night).values()) == [1] * 36


def test_three_handed_the_difference_is_from_the_mean_of_the_other_two():
    night = rotation(3, 1, rules="auction")
    night.score("s1r1m1", 600, 400, 200)
    assert [(row.wins, row.losses, row.difference) for row in night.rows.values()] == [
        (1, 0, 300),
        (0, 1, 0),
        (0, 1, -300),
    ]
