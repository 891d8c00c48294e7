import pytest

from meldhall_service.spreadsheets.csv_writing import to_csv


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((f"{start}1", f"'{start}1") for start in "=+-@\t"),
        ("\r1", '"\'\r1"'),
        (-40, "-40"),
        (-0.5, "-0.5"),
        (None, ""),
        ("King, Zoë", '"King, Zoë"'),
    ],
)
def test_excel_opens_text_as_text_and_numbers_as_numbers(cell, written):
    assert to_csv(["a", "b"], [[cell, 1]]) == f"\ufeffa,b\r\n{written},1\r\n".encode()
