import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meldhall_engine.refusals import Invalid
from meldhall_service.spreadsheets.roster import read_roster
from tests.support.spreadsheets import is_settled, upload, workbook

HEADINGS = "Skipper,Mate,Night\n"
SHEET = HEADINGS + "Ann,Bob,Fri\nCy,Di,Sat\nEd,Flo,fri\n"
NAMED = {"column": ("Skipper=player", "Mate=partner"), "only": ("Night=Fri",)}


def test_the_reading_names_every_sheet_column_and_skipped_row():
    rows = [["Spring"], ["Name", "Phone"], ["Ann", "555"], ["Bob"], [3], ["Total", 2]]
    file = workbook(List=rows, Dues=[["Owed"]], Old=[["Name"], ["Cy"]], hidden=[2])
    table, entries = read_roster(upload(file, skip=("4",)), 1)
    reading = table.reading()
    assert is_settled(table)
    assert [entry.players for entry in entries] == [("Ann",)]
    sheets = [(each.name, each.read, each.hidden) for each in reading.sheets]
    assert sheets == [("List", True, False), ("Dues", False, False), ("Old", False, True)]
    columns = [(each.letter, each.heading, each.role) for each in reading.columns]
    assert columns == [("A", "Name", "player"), ("B", "Phone", None)]
    assert (reading.header, [each.row for each in reading.skipped]) == (2, [1, 4, 5, 6])


def test_choices_hold_for_the_next_file_and_a_new_value_is_asked_about():
    first, entries = read_roster(upload(SHEET, **NAMED), 2)
    assert [entry.players for entry in entries] == [("Ann", "Bob"), ("Ed", "Flo")]
    longer = "Week two\n" + HEADINGS.upper() + "Gil,Hal,Sat\nIvy,Jo,Fri\nKit,Lou,Friday\n"
    table, entries = read_roster(upload(longer, after=first), 2)
    assert [entry.players for entry in entries] == [("Ivy", "Jo")]
    assert [question.rows for question in table.questions] == [[5]]
    assert len(table.notes) == 2
    forgotten, _ = read_roster(upload(SHEET, after=first, forget=True, header=1), 2)
    assert [question.topic for question in forgotten.questions] == ["columns"]


def test_choices_for_a_file_with_no_headings_are_not_kept():
    first, _ = read_roster(upload("Ann,Erie\nBob,Troy", column=("A=player",)), 1)
    assert is_settled(first)
    assert read_roster(upload("Erie,Cy\nTroy,Di", after=first), 1)[0].questions


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"column": ("Bosun=player",)}, "no column 'Bosun'"),
        ({"column": ("Mate=cook",)}, "cannot be 'cook'"),
        ({"column": ("Mate",)}, "COLUMN=ROLE"),
        ({"only": ("Night",)}, "COLUMN=VALUE"),
        ({"skip": ("9-3",)}, "not a row"),
        ({"header": 9}, "Row 9 is empty"),
        ({"sheet": "Other"}, "No sheet 'Other'"),
    ],
)
def test_a_choice_that_does_not_fit_the_file_is_refused(choice, cause):
    file = workbook([line.split(",") for line in SHEET.split()])
    with pytest.raises(Invalid, match=cause):
        read_roster(upload(file, **NAMED | choice), 2)


CELLS = st.sampled_from(
    ["", "", "Ann", "Bob", "Cy & Di", "Name", "Total", "7", "no", "TBD", "Subs"]
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.tuples(CELLS, CELLS), max_size=6), st.sampled_from([1, 2]))
def test_every_row_is_read_or_reported(lines, size):
    lines = [("Name", "RSVP"), ("Ed", "yes"), *lines]
    table, entries = read_roster(upload("\n".join(map(",".join, lines))), size)
    told = {each.row for each in (*entries, *table.errors, *table.reading().skipped)}
    assert told | {table.header.number} == {n for n, line in enumerate(lines, 1) if any(line)}
