import pytest

from meldhall_engine.conduct import Tally, stands_out

CLEAN_FIELD = Tally(0, 10_000, 0)


@pytest.mark.parametrize(
    ("tally", "interval"),
    [(Tally(), (0, 1)), (Tally(0, 10), (0, 0.2775)), (Tally(5, 10), (0.2366, 0.7634))],
)
def test_a_rate_has_wilsons_interval(tally, interval):
    assert tally.interval() == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("player", "field", "flagged"),
    [
        (Tally(1, 1, 1), CLEAN_FIELD, False),
        (Tally(3, 3, 1), CLEAN_FIELD, False),
        (Tally(2, 50, 2), CLEAN_FIELD, True),
        (Tally(2, 50, 2), Tally(300, 10_000, 300), False),
        (Tally(2, 50, 2), Tally(0, 50, 0), False),
        (Tally(9, 9, 9), Tally(), False),
    ],
)
def test_only_a_repeat_offender_who_is_clearly_worse_than_the_field_stands_out(
    player, field, flagged
):
    assert stands_out(player, field) == flagged
