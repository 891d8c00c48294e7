from collections import Counter
from random import Random

import pytest

from meldhall_engine.tournament import Stage
from tests.support.engine.tournaments import Night, favourite, lineup

DOUBLE = "double_elimination"


def at_random(seed):
    random = Random(seed)
    return lambda match: random.randrange(2)


def upset_in_the_final(match):
    return 1 if match.bracket == "final" else favourite(match)


@pytest.mark.parametrize("size", [*range(2, 19), 33])
def test_everybody_but_the_champion_loses_exactly_twice(size):
    night = Night(DOUBLE, size).finish(at_random(size))
    champion, *others = night.rows.values()
    assert champion.losses <= 1
    assert {row.losses for row in others} == {2}
    assert (champion.rank, others[0].rank) == (1, 2)


def test_places_follow_the_round_of_the_second_loss():
    ranks = Night(DOUBLE, 16).finish().ranks
    assert list(ranks) == [str(seed) for seed in range(1, 17)]
    assert list(ranks.values()) == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13, 13]


def test_two_entrants_play_twice_if_the_same_side_wins_and_the_reset_is_a_bye():
    night = Night(DOUBLE, 2).finish()
    assert list(map(lineup, night.matches)) == ["1 v 2", "1 v 2", "1 v -"]


def test_two_entrants_play_a_third_match_if_they_win_one_each():
    night = Night(DOUBLE, 2).finish(upset_in_the_final)
    assert [match.bracket for match in night.played] == ["winners", "final", "reset"]
    assert night.ranks == {"1": 1, "2": 2}


def test_without_the_reset_the_grand_final_settles_it():
    night = Night(Stage(format=DOUBLE, reset=False), 4).finish(upset_in_the_final)
    assert len(night.played) == 6
    assert night.ranks == {"2": 1, "1": 2, "3": 3, "4": 4}


@pytest.mark.parametrize("best_of", [1, 3])
def test_of_seven_the_loser_who_drops_opposite_a_bye_goes_straight_on(best_of):
    night = Night(Stage(format=DOUBLE, best_of=best_of), 7)
    while night["s1r1m2"].status != "done":
        night.win("s1r1m2", 0)
    (drop,) = (match for match in night.round(2) if "5" in match.entrants)
    assert (lineup(drop), drop.status, drop.legs) == ("- v 5", "done", ())
    assert lineup(night[drop.winner_to.match]) == "? v 5"


def test_a_side_that_withdraws_gives_a_walkover_in_each_bracket():
    night = Night(DOUBLE, 8)
    night.withdraw("1")
    night.finish()
    theirs = [match for match in night.matches if "1" in match.entrants]
    assert [match.bracket for match in theirs] == ["winners", "losers"]
    assert [match.sides[match.winner] for match in theirs] == [("8",), ("5",)]
    assert not any(match.legs for match in theirs)


@pytest.mark.parametrize("seed", range(30))
def test_sixteen_have_no_rematch_in_the_first_three_rounds_of_the_losers_bracket(seed):
    night = Night(DOUBLE, 16).finish(at_random(seed))
    fourth = sorted({match.round for match in night.matches if match.bracket == "losers"})[3]
    met = Counter(frozenset(match.entrants) for match in night.matches if match.round < fourth)
    assert set(met.values()) == {1}


def test_a_champion_who_goes_home_after_the_grand_final_is_still_the_champion():
    night = Night(DOUBLE, 2)
    night.play_round()
    night.withdraw("1", after_match=True)
    assert night.finish().ranks == {"1": 1, "2": 2}
