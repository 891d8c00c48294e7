import pytest

from meldhall_engine.streams.outages import credit_for

YEAR = 365 * 86_400_000


@pytest.mark.parametrize(
    ("since", "owed"),
    [(0, (130, 300)), (20, (120, 300)), (40, (100, 300)), (250, (50, 300)), (300, None)],
)
def test_only_what_came_after_a_deadline_was_set_is_credited(since, owed):
    assert credit_for([(200, 300), (10, 40)], since, 1000) == owed


def test_a_deadline_set_under_a_wrong_date_comes_back_with_the_clock():
    put_back = [(YEAR + 500, 900)]
    assert credit_for(put_back, YEAR, 1000) == (1000 - YEAR, 1000)
    assert credit_for(put_back, 800, 1000) is None


def test_a_command_that_was_frozen_on_its_way_takes_nobodys_time():
    assert credit_for([], YEAR, 1000) is None
