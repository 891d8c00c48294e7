import pytest

from meldhall_engine.audit.conduct import FaultCount, errs_more_than_field

CLEAN_FIELD = FaultCount(0, 10_000, 0)


@pytest.mark.parametrize(
    ("tally", "interval"),
    [
        (FaultCount(), (0, 1)),
        (FaultCount(0, 10), (0, 0.2775)),
        (FaultCount(5, 10), (0.2366, 0.7634)),
    ],
)
def test_a_rate_has_wilsons_interval(tally, interval):
    assert tally.interval() == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("player", "field", "flagged"),
    [
        (FaultCount(1, 1, 1), CLEAN_FIELD, False),
        (FaultCount(3, 3, 1), CLEAN_FIELD, False),
        (FaultCount(2, 50, 2), CLEAN_FIELD, True),
        (FaultCount(2, 50, 2), FaultCount(300, 10_000, 300), False),
        (FaultCount(2, 50, 2), FaultCount(0, 50, 0), False),
        (FaultCount(9, 9, 9), FaultCount(), False),
    ],
)
def test_only_a_repeat_offender_who_is_clearly_worse_than_the_field_stands_out(
    player, field, flagged
):
    assert errs_more_than_field(player, field) == flagged
