import pytest

from meldhall_engine.text.money import read_money, write_money, write_percent


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("12", 1200),
        ("12.5", 1250),
        ("$ 12.05", 1205),
        (".50", 50),
        ("1,200.00", 120_000),
        ("5€", 500),
    ],
)
def test_a_sum_is_read_to_the_cent(typed, cents):
    assert read_money(typed) == cents


@pytest.mark.parametrize("typed", ["", "$", ".", "12,50", "1.200", "-5", "-0.50", "1e3", "1.2.3"])
def test_what_could_be_a_slip_is_not_read(typed):
    assert read_money(typed) is None


def test_sums_and_shares_are_written_as_people_write_them():
    assert (write_money(120_005, "£"), write_money(7)) == ("£1,200.05", "0.07")
    assert [write_percent(n) for n in (5000, 1250, 3333)] == ["50%", "12.5%", "33.33%"]
