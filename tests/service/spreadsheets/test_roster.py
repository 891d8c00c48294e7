import pytest
from openpyxl.styles import Font

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.csv_writing import to_csv
from meldhall_service.spreadsheets.roster import ROSTER_HEADER, RosterRow, read_roster
from tests.support.spreadsheets import answered, is_settled, upload, workbook


def players(file, size=1, **choices):
    table, rows = read_roster(file if isinstance(file, tuple) else upload(file, **choices), size)
    assert is_settled(table)
    return [row.players for row in rows]


def asked(file, size=1):
    """The upload, and the one question about it."""
    (question,) = read_roster(upload(file), size)[0].questions
    return upload(file), question


@pytest.mark.parametrize(
    "text",
    [
        "Ann King\nBob",
        "Friday pinochle\n\n1. Ann King\n2. Bob\n3.",
        "1,Ann King,555-0101,yes\n2,Bob,,no",
        "Players\nName\nAnn King\nBob",
        "Spring, 2025\n\n#;NAME;Paid\n1;Ann King;y\n#;Name;Paid\n2;Bob;\n3;;\n;Total;2",
        "Surname,First name\nKing,Ann\n,Bob",
        "Name, Phone\nAnn King, none\nBob, none",
        "Thursday Afternoon Card Club\nAnn King\nBob",
        "Name\nAnn King\n\n\nBob\n\nPrinted 3 March 2025",
        "January 12, 2024\nAnn King\nBob",
        "1/12/2024\nAnn King\nBob",
        "Name,Can you make it?\nAnn King,Yes\nCy,No\nBob,Yes",
        "Name\nAnn King\nTBA\nBob\n?",
        "Timestamp,Your email,Please enter your full name\n1/2/25 9:00,a@b.c,Ann King\n,,Bob",
        'Town,"Name, as it should be on your badge"\nErie,Ann King\nTroy,Bob',
        "Name,Emergency contact name\nAnn King,Cy\nBob,Di",
        "Name;Vorname\nKing;Ann\n;Bob",
        "Name,Can we count on you Friday?\nAnn King,I'll be there\nCy,No\nBob,\u2714",
        "Name,Status\nAnn King,Active\nCy,Inactive\nBob,Paid",
        "Name,Playing\nAnn King,No\nAnn King,Yes\nBob,Yes",
        "Person,Phone\nAnn King,555\nBob,556",
        "Name,RSVP\nAnn King,Yes\nCy,no\nBob,yes!\nDi,Sorry - away",
        "Name,Have you played before?,Status\nAnn King,No,member\nBob,Yes,guest",
        "Player #,Name,Team\n1,Ann King,Aces\n2,Bob,Aces",
    ],
)
def test_individuals_are_read_from_any_layout(text):
    assert players(text, 1) == [("Ann King",), ("Bob",)]


@pytest.mark.parametrize(
    "text",
    [
        "Sandy,Anderson\nCy,Di",
        "Sandy AND Anderson\nCy/Di",
        "Team\nSandy & Anderson\nCy+Di\nTotal: 2",
        "Name,Partner\nSandy,Anderson\nCy & Di,",
        "Your name,Partner's full name,Do you need a partner?\nSandy,Anderson,No\nCy,Di,No",
        "Name,Who are you playing with?\nSandy,Anderson\nCy,Di",
        "Name,Name of partner\nSandy,Anderson\nAnderson,Sandy\nDi,\nCy,Di",
        "Team,Player\nAces,Sandy\nTens,Cy\nAces,Anderson\nTens,Di",
        "Player,Player\nSandy,Anderson\nCy,Di",
        "player_1|PLAYER #2\nSandy|Anderson\nCy|Di",
        "First,Last,First,Last\nSandy,,,Anderson\nCy,,Di,",
        "First name,Last name,Partner's first name,Partner's last name\nSandy,,,Anderson\nCy,,Di,",
    ],
)
def test_partners_are_read_from_two_columns_or_one(text):
    assert players(text, 2) == [("Sandy", "Anderson"), ("Cy", "Di")]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("King, Ann", ("King, Ann",)),
        ("Ann & Bob King", ("Ann King", "Bob King")),
        ("Ann and Bob van Dyke Jr.", ("Ann van Dyke", "Bob van Dyke Jr.")),
        ("Ann / Bob King", ("Ann", "Bob King")),
        ("Ann & Bob K.", ("Ann", "Bob K.")),
        ("Bob & Mary Ann", ("Bob", "Mary Ann")),
        ("Joe Friday", ("Joe Friday",)),
        ("April May", ("April May",)),
        ("King, Ann / Ace, Bob", ("King, Ann", "Ace, Bob")),
        ("Bob, Jr. & Ann", ("Bob, Jr.", "Ann")),
    ],
)
def test_names_are_left_as_typed_but_a_couple_shares_its_surname(line, names):
    assert players(line, len(names)) == players(f"Name\n{line}", len(names)) == [names]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"Cy,{each}", "no partner") for each in ("", "TBD", "Needs partner", "none yet", "??")),
        ("Cy & tba", "no partner"),
        ("Cy,JosÃ©", "cannot be read"),
        ("Cy & Di,Ed", "3 names"),
        ('"Cy, Di & Ed"', "commas"),
        ("Cy,ANN", "rows 2 and 3"),
        ("Cy,Cy", "row 3 twice"),
        ("Cy,Di,1", "seed '1' is in rows 2 and 3"),
        ("Cy,Di,top", "not a whole number"),
        ("Cy,Di,0", "Count from 1"),
        ("Cy,Di,,,aces", "team 'aces' is in rows 2 and 3"),
        ("King, Cy,Di,,,Tens", "more cells than the header"),
        (",,2,4", "no player's name"),
        ("Cy,555-0101", "not a name"),
        ("Cy,#REF!", "formula"),
        ("Cy," + "D" * 201, "201 characters"),
        ("Cy,D\x1bi", "control character"),
        ('Cy,"Di\nEd"', "line break"),
    ],
)
def test_a_faulty_row_is_named_with_its_cause(line, cause):
    table, rows = read_roster(upload(f"Name,Partner,Seed,Table,Team\nAnn,Bob,1,7,Aces\n{line}"), 2)
    assert rows == [RosterRow(2, ("Ann", "Bob"), "Aces", 1, 7)]
    [error] = table.errors
    assert error.row == 3
    assert cause in error.detail


@pytest.mark.parametrize(
    ("text", "topic", "label"),
    [
        ("Ann,King\nBob,Ace", "columns", "A and B are first and last"),
        ("Ann King,Erie\nBob Ace,Troy", "columns", "A"),
        ("Name,Seed,Seeding\nAnn King,1,2\nBob Ace,2,1", "columns", "B"),
        ("Skipper\nAnn King\nBob Ace", "header", "Yes"),
        ("Erie Elks\n\nAnn King\nBob Ace", "rows", "Leave"),
        ("Erie Elks\nAnn King,555\nBob Ace,556", "rows", "Leave"),
        ("Name\nAnn King\nBob Ace\nReserves:\nCy Dunn", "rows", "Leave"),
        ("Name\nAnn King\nBob Ace\n\nIf there's room\nName\nCy Dunn", "rows", "Leave"),
        ("Name,Paid\nAnn King,y\nBob Ace,y\n\nOverflow\nCy Dunn,n", "rows", "Leave"),
        ("Name\nAnn King\nTable 2\nBob Ace", "rows", "Read all but"),
        ("Name\nAnn King\nTotal 1\nBob Ace", "rows", "Read"),
        ("Name,Coming?\nAnn King,yes\nBob Ace,Maybe", "rows", "Read"),
        ("Name,Here\nAnn King,x\nCy Dunn,\nBob Ace,x", "rows", "Leave"),
        ("Name,Coming to supper?\nAnn King,yes\nBob Ace,no", "rows", "Read"),
        ("Name,Playing?\nAnn King,Yes\nCy Dunn,Afraid not\nBob Ace,Yes", "rows", "Leave"),
        ("Name,Playing?\nAnn King,Yes\nCy Dunn,\u274c\nBob Ace,Yes", "rows", "Leave"),
        ("Name,RSVP\nAnn King,Yes\nCy Dunn,Yes\nBob Ace,Yes\ncy dunn,No", "rows", "Leave"),
        ("Name,Cancelled\nAnn King,\nCy Dunn,x\nBob Ace,no", "rows", "Leave"),
        ("Name,Ticket\nAnn King,Paid\nCy Dunn,Refunded\nBob Ace,Paid", "rows", "Leave"),
        ("Name\nAnn King\nBob Ace\nCan't make it\nCy Dunn", "rows", "Leave"),
        ("Name,Jan 12\nAnn King,in\nCy Dunn,out\nBob Ace,in", "rows", "Leave"),
        ("Name,Notes\nAnn King,\nCy Dunn,cancelled 3/1\nBob Ace,paid", "rows", "Leave"),
    ],
)
def test_what_is_unclear_is_asked_and_the_answer_settles_it(text, topic, label):
    sent, question = asked(text)
    assert question.topic == topic
    assert players(answered(sent, question, label)) == [("Ann King",), ("Bob Ace",)]


def test_a_seed_is_read_from_a_heading_that_holds_the_word():
    text = "Pair No,Player A,Player B,Seed for the draw\n1,Ann,Bob,2\n2,Cy,Di,1"
    assert [row.seed for row in read_roster(upload(text), 2)[1]] == [2, 1]


@pytest.mark.parametrize("first", [[["Name"], ["Cy"]], [["Erie Elks"], ["Ask Dora"]]])
def test_last_weeks_sheet_or_a_cover_is_not_taken_for_the_roster(first):
    sent, question = asked(workbook(Before=first, Tonight=[["Name"], ["Ann"]]))
    assert [answer.label for answer in question.answers] == ["Before", "Tonight"]
    assert players(answered(sent, question, "Tonight")) == [("Ann",)]


@pytest.mark.parametrize("mark", ["hidden", "struck through"])
def test_a_row_that_is_hidden_or_struck_through_is_asked_about(mark):
    def touch(book):
        book["S0"].row_dimensions[3].hidden = mark == "hidden"
        book["S0"]["A3"].font = Font(strike=mark != "hidden")

    sent, question = asked(workbook([["Name"], ["Ann"], ["Cy"], [], ["Bob"]], touch=touch))
    assert (question.rows, mark in question.detail) == ([3], True)
    assert players(answered(sent, question, "Leave")) == [("Ann",), ("Bob",)]


def test_a_list_with_no_names_is_refused():
    with pytest.raises(Malformed, match="no names"):
        read_roster(upload("Name\n"), 1)


@pytest.mark.parametrize(
    "rows",
    [
        [RosterRow(2, ("=Ann", "B & B"), "-Aces", 1, 3), RosterRow(3, ("'+1", 'Di; "Ten", Jr'))],
        [RosterRow(2, ("@Zoë",), "Ace"), RosterRow(3, ("C++ bot",), seed=2), RosterRow(4, ("Di",))],
    ],
)
def test_an_exported_roster_reads_back_unchanged(rows):
    lines = [(each.seed, each.name, *(*each.players, None)[:2], each.table) for each in rows]
    table, read = read_roster(upload(to_csv(ROSTER_HEADER, lines)), len(rows[0].players))
    assert is_settled(table)
    assert read == rows
