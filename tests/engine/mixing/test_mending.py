from collections import Counter

import pytest

from meldhall_engine.mixing import schedule
from meldhall_engine.mixing.repair import PlannedRound, repair_schedule


def people(tables):
    return [player for table in tables for side in table for player in side]


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("size", [7, 8, 9, 12, 14])
@pytest.mark.parametrize("change", [-2, -1, 1, 2, 5])
def test_a_mended_schedule_fills_every_table_that_it_can_and_keeps_games_even(seats, size, change):
    before = [f"p{n}" for n in range(size)]
    after = [f"p{n}" for n in range(size + change)]
    planned = schedule(before, 4, seats=seats)
    rounds = repair_schedule(
        [PlannedRound(tables, before, after) for tables in planned], seats=seats
    )
    for tables in rounds:
        assert len(set(people(tables)) & set(after)) == len(after) // seats * seats
    games = Counter(player for tables in rounds for player in people(tables))
    assert max(games.values()) - min(games[player] for player in after) <= 1


def test_latecomers_who_fill_a_table_are_mixed_in_before_they_would_repeat_partners():
    before, after = list("abcdefghijkl"), list("abcdefghijklmnop")
    rounds = repair_schedule(
        [PlannedRound(tables, before, after) for tables in schedule(before, 5)]
    )
    sides = Counter(frozenset(side) for tables in rounds for table in tables for side in table)
    assert set(sides.values()) == {1}
