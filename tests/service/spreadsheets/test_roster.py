import pytest

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.roster import ROSTER_HEADER, RosterRow, read_roster
from meldhall_service.spreadsheets.writing import to_csv


def players(text, size):
    roster = read_roster(text.encode(), size)
    assert roster.errors == []
    return [row.players for row in roster.rows]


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
        ("Ann & Bob King", ("Ann", "Bob King")),
        ("King, Ann / Ace, Bob", ("King, Ann", "Ace, Bob")),
        ("Bob, Jr. & Ann", ("Bob, Jr.", "Ann")),
    ],
)
def test_names_are_left_as_typed(line, names):
    assert players(line, len(names)) == players(f"Name\n{line}", len(names)) == [names]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Cy,", "no partner"),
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
    roster = read_roster(f"Name,Partner,Seed,Table,Team\nAnn,Bob,1,7,Aces\n{line}".encode(), 2)
    assert roster.rows == [RosterRow(2, ("Ann", "Bob"), "Aces", 1, 7)]
    [error] = roster.errors
    assert error.row == 3
    assert cause in error.detail


@pytest.mark.parametrize(
    ("text", "size", "cause"),
    [
        ("Ann,King\nBob,Ace", 1, "2 columns could"),
        ("Aces,Ann & Bob", 2, "2 columns could"),
        ("Spring Open\n\nAnn\nBob", 1, "may be a title"),
        ("Person,Phone\nAnn,555", 1, "no heading that is known"),
        ("Name,Seed,Seeding\nAnn,1,2", 1, "mean the same"),
        ("Name\n", 1, "no names"),
    ],
)
def test_an_unclear_roster_is_refused_rather_than_guessed_at(text, size, cause):
    with pytest.raises(Malformed, match=cause):
        read_roster(text.encode(), size)


@pytest.mark.parametrize(
    "rows",
    [
        [RosterRow(2, ("=Ann", "B & B"), "-Aces", 1, 3), RosterRow(3, ("'+1", 'Di; "Ten", Jr'))],
        [RosterRow(2, ("@Zoë",), "Ace"), RosterRow(3, ("C++ bot",), seed=2), RosterRow(4, ("Di",))],
    ],
)
def test_an_exported_roster_reads_back_unchanged(rows):
    lines = [(each.seed, each.name, *(*each.players, None)[:2], each.table) for each in rows]
    roster = read_roster(to_csv(ROSTER_HEADER, lines), len(rows[0].players))
    assert (roster.rows, roster.errors) == (rows, [])
