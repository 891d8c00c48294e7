import pytest

from meldhall_engine.tournament import Forfeit, Stage
from tests.support.engine.tournaments import Night, refused

WITH_THIRD_PLACE = Stage(third_place=True)


def test_the_best_seeds_meet_the_worst_and_each_other_last():
    night = Night("single_elimination", 8).finish()
    assert night.lineups(1) == ["1 v 8", "4 v 5", "2 v 7", "3 v 6"]
    assert night.lineups(2) == ["1 v 4", "2 v 3"]
    assert night.lineups(3) == ["1 v 2"]


@pytest.mark.parametrize("size", [*range(2, 19), 33, 100])
def test_any_field_plays_one_match_fewer_than_its_size_and_places_by_round(size):
    night = Night("single_elimination", size).finish()
    assert len(night.played) == size - 1
    assert night.ranks == {"1": 1} | {
        str(seed): 2 ** ((seed - 1).bit_length() - 1) + 1 for seed in range(2, size + 1)
    }


def test_byes_go_to_the_top_seeds():
    assert Night("single_elimination", 5).lineups(1) == ["1 v -", "4 v 5", "2 v -", "3 v -"]


def test_a_seed_whose_opponent_is_not_yet_known_waits_and_gets_no_bye():
    night = Night("single_elimination", 5)
    assert night.lineups(2) == ["1 v ?", "2 v 3"]
    assert [match.status for match in night.round(2)] == ["waiting", "ready"]
    assert night.lineups(3) == ["? v ?"]
    with refused("not_played"):
        night.score("s1r2m1", 1500, 900)


def test_the_beaten_semi_finalists_can_play_for_third_and_fourth():
    night = Night(WITH_THIRD_PLACE, 8).finish()
    assert night.lineups(3) == ["1 v 2", "4 v 3"]
    assert list(night.ranks.values()) == [1, 2, 3, 4, 5, 5, 5, 5]


@pytest.mark.parametrize("size", [2, 3])
def test_a_small_field_has_no_third_place_to_play_for(size):
    night = Night(WITH_THIRD_PLACE, size).finish()
    assert len(night.played) == size - 1
    assert list(night.ranks.values()) == [1, 2, 3][:size]


def test_the_first_side_out_already_has_the_place_that_it_will_keep():
    night = Night("single_elimination", 8)
    night.win("s1r1m1", 0)
    assert night.ranks == dict.fromkeys("1234567", 1) | {"8": 5}


def test_when_neither_side_comes_their_next_opponent_has_a_bye():
    night = Night("single_elimination", 4)
    night.do(Forfeit("s1r1m1", ("1", "4")))
    night.finish()
    assert night.lineups(2) == ["- v 2"]
    assert night.ranks == {"2": 1, "1": 2, "3": 2, "4": 2}


def test_when_neither_finalist_comes_nobody_wins_and_they_share_the_top_place():
    night = Night("single_elimination", 4)
    night.play_round()
    night.do(Forfeit("s1r2m1", ("1", "2")))
    assert (night.state.ending, night["s1r2m1"].winner) == ("completed", None)
    assert night.ranks == {"1": 1, "2": 1, "3": 3, "4": 3}


def test_a_bracket_that_nobody_comes_to_still_ends():
    night = Night(WITH_THIRD_PLACE, 4)
    night.do(Forfeit("s1r1m1", ("1", "4")))
    night.do(Forfeit("s1r1m2", ("2", "3")))
    assert night.state.status == "finished"
    assert night.ranks == dict.fromkeys("1234", 1)


def test_a_knockout_takes_4096_entrants_and_no_more():
    night = Night("single_elimination", 4096)
    assert len(night.ready) == 2048
    with refused("full"):
        night.enter("4097")
