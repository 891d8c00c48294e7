from random import Random

import pytest

from meldhall_engine.tournament import Stage
from tests.support.engine.tournaments import Night, refused


def progressive(size, rounds=None, **setup):
    return Night(Stage(format="progressive", rounds=rounds), size, **setup)


def tables(night):
    return [set(map(int, match.entrants)) for match in night.ready]


def test_winners_move_up_and_losers_stay_but_the_head_tables_losers_go_to_the_foot():
    night = progressive(12)
    assert night.lineups(1) == ["1+4 v 2+3", "5+8 v 6+7", "9+12 v 10+11"]
    night.play_round()
    assert tables(night) == [{1, 4, 5, 8}, {6, 7, 9, 12}, {10, 11, 2, 3}]


@pytest.mark.parametrize("size", [4, 8, 10, 13])
def test_nobody_keeps_a_partner_from_one_round_to_the_next(size):
    random = Random(size)
    night = progressive(size, 8).finish(lambda match: random.randrange(2))
    pairs = [
        {frozenset(side) for match in night.round(n) if not match.is_bye for side in match.sides}
        for n in range(1, 9)
    ]
    assert not any(pairs[n] & pairs[n + 1] for n in range(7))


@pytest.mark.parametrize("size", [5, 6, 7, 11])
def test_spare_players_sit_out_in_turn(size):
    night = progressive(size, size).finish()
    assert {row.byes for row in night.rows.values()} == {size % 4}


def test_a_level_game_needs_a_cut_to_say_who_moves():
    night = progressive(8)
    with refused("needs_winner"):
        night.score("s1r1m1", 500, 500)
    night.score("s1r1m1", 500, 500, winner=1)
    night.play_round()
    assert tables(night)[0] == {2, 3, 5, 8}


def test_a_spare_takes_the_chair_of_somebody_who_leaves():
    night = progressive(9)
    night.withdraw("5", after_match=True)
    night.play_round()
    assert tables(night) == [{1, 4, 9, 8}, {6, 7, 2, 3}]


def test_three_handed_the_winner_moves_up_and_the_head_tables_last_goes_down():
    night = progressive(9, rules="auction")
    night.score("s1r1m1", 300, 200, 500)
    night.play_round()
    assert tables(night) == [{3, 1, 4}, {5, 6, 7}, {8, 9, 2}]
