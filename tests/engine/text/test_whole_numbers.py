import pytest

from meldhall_engine.text.whole_numbers import whole_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1520", 1520),
        ("1,520", 1520),
        ("1 520", 1520),
        ("1\u202f520", 1520),
        ("1\u2019520", 1520),
        ("1,234,567", 1_234_567),
        ("\uff11\uff15\uff12\uff10", 1520),
        ("007", 7),
        ("+40", 40),
        ("-140", -140),
        ("- 140", -140),
        ("\u2212140", -140),
        ("\u20131,140", -1140),
    ],
)
def test_a_number_is_read_however_a_keyboard_writes_it(typed, number):
    assert whole_number(typed) == number


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "-",
        "1.520",
        "15,20",
        "15,00",
        "0,500",
        "1520,000",
        "15\xb2",
        "1-2",
        "--5",
        "1e3",
        "9" * 10,
    ],
)
def test_what_could_be_a_fraction_or_a_slip_is_no_number(typed):
    assert whole_number(typed) is None
