"""A progressive in which partners stay together."""

import pytest

from meldhall_engine import tournament as t
from tests.support.engine.tournaments import Night, refused


def progressive(size, rounds=3, **more):
    return Night(t.Stage(format="progressive_partnerships", rounds=rounds), size, **more)


def test_winners_move_up_losers_stay_and_the_head_tables_losers_go_to_the_foot():
    night = progressive(8)
    assert night.lineups(1) == ["1 v 2", "3 v 4", "5 v 6", "7 v 8"]
    night.play_round(lambda match: 1)
    assert night.lineups(2) == ["2 v 4", "3 v 6", "5 v 8", "7 v 1"]
    night.play_round()
    assert night.lineups(3) == ["2 v 3", "6 v 5", "8 v 1", "7 v 4"]
    assert [match.table for match in night.round(3)] == [1, 2, 3, 4]
    assert night["s1r3m1"].legs[0].players == (("2a", "2b"), ("3a", "3b"))


def test_in_an_odd_field_each_has_one_bye_before_any_has_two():
    night = progressive(5, 5).finish()
    assert {(row.played, row.byes) for row in night.rows.values()} == {(4, 1)}


def test_a_level_game_needs_a_winner():
    night = progressive(4)
    with refused("needs_winner"):
        night.score("s1r1m1", 700, 700)


def test_a_partnership_that_cannot_move_keeps_its_table_though_it_wins():
    night = progressive(6, kept={"1": 3}).finish()
    assert [match.table for match in night.matches if "1" in match.entrants] == [3, 3, 3]


def test_the_bye_takes_a_leavers_place():
    night = progressive(5)
    night.withdraw("3", after_round=1)
    night.play_round()
    assert night.lineups(2) == ["1 v 5", "4 v 2"]


@pytest.mark.parametrize("tables", [1, 2])
def test_in_a_small_hall_everybody_still_plays_every_round(tables):
    night = progressive(6, tables=tables).finish()
    assert {row.played for row in night.rows.values()} == {3}


def test_a_partnership_entered_in_the_individuals_progressive_is_told_of_this_one():
    night = Night("progressive", 4, start=False)
    with refused("wrong_players") as caught:
        night.do(t.Enter((t.Entrant("5", ("5a", "5b")),)))
    assert "progressive_partnerships" in caught.value.detail
