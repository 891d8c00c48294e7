import pytest

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.tally import TallyRow, read_tally


@pytest.mark.parametrize(
    "text",
    [
        "Name,1,2\nAnn,1250,-40",
        "Player;Table;R2;R1;TOTAL\nAnn;3;(40);1,250;1 210\n;;;;0\nTotal;;-40;1250;1210",
        "Name\tRound 1\tGame two\nAnn\t1\u202f250\t\u221240",
        'Team,1st game,Rd. 2 score,Total\nAnn,"1,250.00",\u2013 40,',
    ],
)
def test_a_card_is_read_however_its_rounds_and_scores_are_spelled(text):
    tally = read_tally(text.encode())
    assert (tally.rows, tally.errors) == ([TallyRow(2, "Ann", (1250, -40))], [])


def test_a_round_that_was_not_played_is_not_a_score_of_nothing():
    tally = read_tally(b"Friday\nName,Partner,1,2,3,4,5,6\nAnn,Bob,,-,BYE,out,0")
    assert tally.rows == [TallyRow(3, "Ann & Bob", (None, None, None, None, 0, None))]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bob,10,20,31", "total is 31, and the rounds add up to 30"),
        ("Bob,1.250,0", "fraction or thousands"),
        ("Bob,10,12.5", "round 2, '12.5', is not a whole number"),
        ("Bob,1,250,20,1270", "more cells than the header"),
        (",10,20", "no name"),
        ("ann,10,20", "rows 2 and 3"),
    ],
)
def test_a_faulty_card_is_named_with_its_cause(line, cause):
    tally = read_tally(f"Name,1,2,Total\nAnn,1,2,3\n{line}".encode())
    assert ([row.row for row in tally.rows], [error.row for error in tally.errors]) == ([2], [3])
    assert cause in tally.errors[0].detail


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,1,2", "needs a header"),
        ("Name,R1,R3\nAnn,1,2", "none for round 2"),
        ("Name,R1,Game 1\nAnn,1,2", "mean the same"),
    ],
)
def test_a_tally_with_unclear_rounds_is_refused(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_tally(text.encode())
