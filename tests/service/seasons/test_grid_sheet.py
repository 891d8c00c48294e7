"""Grids of names by nights, as secretaries keep them."""

import datetime as dt

import pytest

from meldhall_engine.refusals import Malformed
from meldhall_service.seasons.grid_sheet import read_grid
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.spreadsheets.table import Upload
from tests.support.spreadsheets import workbook

BODY = "Ann Lee,3400,2950\nBob Ray,,3120\nCy Ng,2800,\n"
FIGURES = {"Ann Lee": [3400, 2950], "Bob Ray": [None, 3120], "Cy Ng": [2800, None]}


def read(sheet, figures="points", best=None, **choices):
    data = sheet if isinstance(sheet, bytes) else sheet.encode()
    return read_grid(Upload(data, Choices(**choices)), figures, best)


def cells(grid):
    assert (grid.table.errors, grid.table.questions) == ([], [])
    return {" & ".join(r.names): [r.figures.get(n.place) for n in grid.nights] for r in grid.rows}


@pytest.mark.parametrize(
    ("header", "names", "first_date"),
    [
        ("Name,Week 1,Week 2", ["Week 1", "Week 2"], None),
        ("Player,Wk1,Wk2,Wk3,Wk4", ["Wk1", "Wk2"], None),
        ("Member,1,2", ["Night 1", "Night 2"], None),
        (",1,2", ["Night 1", "Night 2"], None),
        (",Jan 5,Jan 12", ["Jan 5", "Jan 12"], None),
        ("Name,5-Jan,12-Jan", ["5-Jan", "12-Jan"], None),
        ("Name,Mon 1/5,Mon 1/12", ["Mon 1/5", "Mon 1/12"], None),
        ("Name,September,October", ["September", "October"], None),
        ("Name,1/5/26,1/12/26", ["1/5/26", "1/12/26"], None),
        ("Name,1/12/2026,1/19/2026", ["12 Jan 2026", "19 Jan 2026"], dt.date(2026, 1, 12)),
        ("Name,46027,46034", ["5 Jan 2026", "12 Jan 2026"], dt.date(2026, 1, 5)),
        ("Elks Winter League 2026\n\nName,Week 1,Week 2", ["Week 1", "Week 2"], None),
        ("Name,Week 1,Week 2\n,Jan 5,Jan 12", ["Week 1 Jan 5", "Week 2 Jan 12"], None),
        (",Week 1,Week 2\nName,Jan 5,Jan 12", ["Week 1 Jan 5", "Week 2 Jan 12"], None),
        (",January,\nName,5,12", ["January 5", "January 12"], None),
    ],
)
def test_nights_are_known_by_any_usual_heading(header, names, first_date):
    grid = read(f"{header}\n{BODY}")
    assert cells(grid) == FIGURES
    assert ([night.name for night in grid.nights], grid.nights[0].date) == (names, first_date)


def test_a_workbook_with_its_sums_ranks_and_footings_gives_only_the_nights():
    days = [dt.date(2026, 1, day) for day in (5, 12, 19)]
    rows = [
        ["Monday Pinochle"],
        ["Rank", "Last name", "First name", "Phone", *days, "Total", "Nights played", "Avg"],
        [1, "Lee", "Ann", 5550101, 3400, 2950, 0, 6350, 2, 3175],
        [2, "Ray", "Bob", 5550102, "abs", 3120, 0, 3120, 1, 3120],
        [3, "Ng", "Cy", 5550103, 2800, 0, 0, 2800, 1, 2800],
        [4, "Yu", "Di", 5550104, None, "-", 0, 0, 0, "#DIV/0!"],
        [None, "High score", None, None, 3400, 3120],
        [None, "Total", None, None, 6200, 6070],
        [None, "No. of players", None, None, 2, 2],
    ]
    grid = read(workbook(Season=rows))
    assert cells(grid) == FIGURES
    assert [night.date.day for night in grid.nights] == [5, 12]


def test_a_column_of_figures_under_a_strange_heading_is_asked_about():
    sheet = "Name,Week 1,Holiday party\n" + BODY
    (question,) = read(sheet).table.questions
    assert question.detail == "Is column C ('Holiday party') a night?"
    assert cells(read(sheet, **question.answers[0].parameters)) == FIGURES
    assert cells(read(sheet, **question.answers[1].parameters))["Ann Lee"] == [3400]


def test_a_total_is_of_every_night_or_of_the_best():
    sheet = "Name,Week 1,Week 2,Total\nAnn Lee,3400,2950,3400\nBob Ray,100,3120,3220"
    assert cells(read(sheet, best=1))["Ann Lee"] == [3400, 2950]
    (error,) = read(sheet).table.errors
    assert (error.row, error.detail[:48]) == (2, "The total is 3400, and the nights add up to 6350")


def test_no_wins_is_still_a_night_and_places_may_be_written_as_they_are_said():
    wins = read("Name,Week 1,Week 2\nAnn Lee,0,2.5\nBob Ray,3,1\u00bd", "wins")
    assert cells(wins) == {"Ann Lee": [0, 2.5], "Bob Ray": [3, 1.5]}
    places = read("Name,Week 1,Week 2\nAnn Lee,1st,T2\nBob Ray,2nd,2=", "places")
    assert cells(places) == {"Ann Lee": [1, 2], "Bob Ray": [2, 2]}


def test_a_partnership_is_in_one_cell_or_two():
    one = read("Team,Week 1\nAnn & Bob Lee,3400\nCy Ng / Di Yu,2800")
    two = read("Team,Player 1,Player 2,Week 1\nAces,Ann Lee,Bob Lee,3400\nJacks,Cy Ng,Di Yu,2800")
    assert cells(one) == cells(two) == {"Ann Lee & Bob Lee": [3400], "Cy Ng & Di Yu": [2800]}


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Di Yu,(2900),3000", "could be below zero, or a night that is dropped"),
        ("Di Yu,29OO,3000", "The score in column B ('Week 1'), '29OO', is not a whole number"),
        ("Di Yu,99999999,3000", "is not from -1,000,000 to 1,000,000"),
        (",2900,3000", "These scores have no name"),
        ("ann lee,2900,3000", "is in rows 2 and 5"),
    ],
)
def test_a_row_that_cannot_be_read_says_why(row, said):
    (error,) = read(f"Name,Week 1,Week 2\n{BODY}{row}").table.errors
    assert error.row == 5
    assert said in error.detail


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ann Lee,Bob Ray\nJan 5,3400,2900\nJan 12,2950,3120",
        "Name,Date,Score\nAnn Lee,1/5/2026,3400\nBob Ray,1/5/2026,2900",
    ],
)
def test_a_sheet_with_its_nights_down_a_column_is_told_how_to_turn(sheet):
    grid = read(sheet)
    assert grid.rows == []
    assert "nights down a column" in grid.table.questions[0].detail


def test_a_grid_past_the_limit_is_refused():
    with pytest.raises(Malformed, match="more than 1,000 rows"):
        read("Name,Week 1\n" + "Ann Lee,3400\n" * 1001)
