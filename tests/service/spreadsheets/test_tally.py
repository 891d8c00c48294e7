import pytest

from meldhall_service.spreadsheets.tally import TallyRow, read_tally
from tests.support.spreadsheets import answered, is_settled, upload


@pytest.mark.parametrize(
    "text",
    [
        "Name,1,2\nAnn,1250,-40",
        "Player;Table;R2;R1;TOTAL\nAnn;3;(40);1,250;1 210\n;;;;0\nTotal;;-40;1250;1210",
        "Name;R1;R2;Total\nAnn;1.250;-40;1.210,00",
        "Who's who,1,2\nAnn,1250,-40",
        "Name\tRound 1\tGame two\nAnn\t1\u202f250\t\u221240",
        'Team,1st game,Rd. 2 score,Total\nAnn,"1,250.00",\u2013 40,',
    ],
)
def test_a_card_is_read_however_its_rounds_and_scores_are_spelled(text):
    table, rows = read_tally(upload(text))
    assert is_settled(table)
    assert rows == [TallyRow(2, "Ann", (1250, -40))]


def test_a_round_that_was_not_played_is_not_a_score_of_nothing():
    _, rows = read_tally(upload("Friday\nName,Partner,1,2,3,4,5,6\nAnn,Bob,,-,BYE,out,0"))
    assert rows == [TallyRow(3, "Ann & Bob", (None, None, None, None, 0, None))]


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
    table, rows = read_tally(upload(f"Name,1,2,Total\nAnn,1,2,3\n{line}"))
    assert ([row.row for row in rows], [error.row for error in table.errors]) == ([2], [3])
    assert cause in table.errors[0].detail


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,910,640", "Which columns hold the scores"),
        ("Name,R1,Playoff 2\nAnn,910,640", "round 2?"),
        ("Name,R1,R3\nAnn,1,2", "none for round 2"),
        ("Name,R1,Game 1\nAnn,1,2", "mean the same"),
    ],
)
def test_unclear_rounds_are_asked_about(text, cause):
    table, rows = read_tally(upload(text))
    assert (rows, cause in table.questions[0].detail) == ([], True)


@pytest.mark.parametrize("stem", ["For", "Hand ", "Week "])
def test_numbered_columns_are_offered_as_the_rounds(stem):
    sent = upload(f"No,Player,Won,{stem}1,{stem}2,Against 1,Against 2\n7,Ann,1,910,640,500,1200")
    (question,) = read_tally(sent)[0].questions
    assert read_tally(answered(sent, question, "D"))[1] == [TallyRow(2, "Ann", (910, 640))]


def test_an_individuals_partner_is_no_part_of_their_name():
    table, rows = read_tally(upload("Name,Partner,Round 1\nAnn,Bob,640"), individuals=True)
    assert (rows, table.reading().columns[1].role) == ([TallyRow(2, "Ann", (640,))], None)
