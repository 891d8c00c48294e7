"""A Mitchell movement: half the partnerships keep their tables, and the rest move up one."""

from collections import Counter

import pytest

from meldhall_engine import tournament as t
from tests.support.engine.tournaments import Night


def mitchell(size, rounds=None, **more):
    return Night(t.Stage(format="mitchell", rounds=rounds), size, **more)


def tables(night, number):
    """By table, who sits North and South, and who East and West."""
    return {m.table: tuple(map(int, m.entrants)) for m in night.round(number) if not m.is_bye}


def byes(night):
    return [[int(m.entrants[0]) for m in night.round(n) if m.is_bye] for n in rounds_of(night)]


def rounds_of(night):
    return range(1, night.state.stage.length + 1)


def rematches(night):
    met = Counter(frozenset(match.entrants) for match in night.matches if not match.is_bye)
    return [pair for pair, times in met.items() if times > 1]


def test_twenty_partnerships_meet_eight_different_opponents_in_eight_rounds():
    night = mitchell(20, 8).finish()
    for number in range(1, 9):
        assert tables(night, number) == {
            table: (2 * table - 1, 2 * ((table - number) % 10 + 1)) for table in range(1, 11)
        }
    assert {row.played for row in night.rows.values()} == {8}
    assert not rematches(night)


def test_both_directions_are_ranked_together_by_points():
    night = mitchell(4)
    for match, scores in zip(
        night.matches, [(900, 800), (500, 700), (300, 1000), (600, 650)], strict=True
    ):
        night.score(match.id, *scores)
    assert [(row.entrant, row.points) for row in night.rows.values()] == [
        *(("4", 700 + 1000), ("2", 800 + 650), ("1", 900 + 300), ("3", 500 + 600))
    ]


def test_in_an_odd_field_each_moving_partnership_has_a_bye_after_the_last_table():
    night = mitchell(7)
    assert byes(night) == [[7], [6], [4], [2]]
    assert tables(night, 2) == {1: (1, 7), 2: (3, 2), 3: (5, 4)}
    assert not rematches(night)


def test_a_leaver_moves_nobody_and_their_opponents_have_byes():
    night = mitchell(8)
    printed = [tables(night, number) for number in (2, 3, 4)]
    night.withdraw("3", after_round=1)
    assert byes(night) == [[], [2], [8], [6]]
    for number, before in zip((2, 3, 4), printed, strict=True):
        assert tables(night, number) == {table: before[table] for table in (1, 3, 4)}
    night.arrive("3")
    assert [tables(night, number) for number in (2, 3, 4)] == printed


@pytest.mark.parametrize("size", [19, 20])
@pytest.mark.parametrize(
    "leavers", [("1", "3"), ("2", "12"), ("5", "6"), ("7", "16"), ("4",), ("9",)]
)
def test_those_left_without_opponents_play_each_other_and_nobody_meets_twice(size, leavers):
    night = mitchell(size, 8)
    night.play_round()
    night.withdraw(*leavers, after_round=2)
    night.finish()
    assert {len(each) for each in byes(night)[2:]} == {(size - len(leavers)) % 2}
    assert max(row.byes for row in night.rows.values()) <= 2
    assert not rematches(night)


def test_a_no_show_in_an_odd_field_leaves_a_whole_movement():
    night = mitchell(7, 3)
    night.do(t.SetPresence("3", "no_show"))
    assert [tables(night, number) for number in (1, 2, 3)] == [
        {1: (1, 2), 2: (7, 4), 3: (5, 6)},
        {1: (1, 6), 2: (7, 2), 3: (5, 4)},
        {1: (1, 4), 2: (7, 6), 3: (5, 2)},
    ]


def test_a_latecomer_takes_the_table_that_an_odd_field_left_empty():
    night = mitchell(7)
    night.enter("8")
    assert [tables(night, number)[4] for number in (2, 3, 4)] == [(8, 6), (8, 4), (8, 2)]
    assert byes(night) == [[7], [], [], []]


def test_a_latecomer_to_an_even_field_joins_those_who_move():
    night = mitchell(6, 3)
    night.enter("7")
    assert byes(night) == [[], [7], [4]]
    assert tables(night, 3) == {1: (1, 7), 2: (3, 6), 3: (5, 2)}


def test_those_who_cannot_move_about_stay_at_their_own_tables():
    night = mitchell(9, 4, kept={"2": 3, "9": 1}).finish()
    for number in rounds_of(night):
        assert (tables(night, number)[3][0], tables(night, number)[1][0]) == (2, 9)
    assert not rematches(night)


def test_movers_who_can_move_no_more_change_roles_with_that_tables_stayers():
    night = mitchell(10, 4)
    night.do(t.Amend("4", table=5))
    assert [tables(night, number)[5][0] for number in (2, 3, 4)] == [4, 4, 4]
    assert [table for n in (2, 3) for table, pair in tables(night, n).items() if 9 in pair] == [
        3,
        4,
    ]
    assert not rematches(night)


def test_a_swap_in_the_first_round_holds_for_the_night_and_a_later_one_for_its_round():
    night = mitchell(6)
    night.do(t.Swap("1", "4"))
    night.do(t.Swap("3", "5", 3))
    night.withdraw("6", after_round=3)
    assert [tables(night, number) for number in (1, 2, 3)] == [
        {1: (4, 2), 2: (3, 1), 3: (5, 6)},
        {1: (4, 6), 2: (3, 2), 3: (5, 1)},
        {1: (4, 1), 2: (5, 6), 3: (3, 2)},
    ]


def test_in_a_small_hall_the_last_tables_wait():
    night = mitchell(8, 2, tables=3)
    assert [match.table for match in night.round(2)] == [1, 2, 3, None]
    assert {row.played for row in night.finish().rows.values()} == {2}
