from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook

from meldhall_engine.refusals import Malformed
from meldhall_service.ratings.sheet import read_games

USUAL = "date,winner1,winner2,loser1,loser2,winner_points,loser_points\n"
SIDES = (("Ann", "Bob"), ("Cy", "Di"))


def read(text, order=None):
    return read_games(text.encode(), order)


def dated(*dates, order=None):
    sheet = read(USUAL + "".join(f'"{each}",Ann,Bob,Cy,Di,1500,900\n' for each in dates), order)
    assert sheet.errors == []
    return [str(game.played).removesuffix(" 00:00:00") for game in sheet.games]


@pytest.mark.parametrize(
    "text",
    [
        USUAL + "2024-01-31,Ann,Bob,Cy,Di,1520,-90",
        "Friday club\n\nDate;Winners;Losers;Winners' score;Losers' score;Notes\n"
        "31.01.2024;Ann & Bob;Cy and Di;1 520;(90);late",
        "Score 2\tScore 1\tTeam 1\tTeam 2\tPlayed\n-90\t1,520\tAnn/Bob\tCy/Di\t1/31/24",
    ],
)
def test_the_ways_of_laying_out_a_game(text):
    (game,) = read(text).games
    assert (game.day, game.sides, game.scores, game.winner) == (19753, SIDES, (1520, -90), 0)


def test_a_workbook_is_read_with_its_own_dates():
    book, saved = Workbook(), BytesIO()
    book.active.append(USUAL.strip().split(","))
    book.active.append([datetime.fromisoformat("2024-02-01"), "Ann", "Bob", "Cy", "Di", 1520, 90])
    book.save(saved)
    (game,) = read_games(saved.getvalue()).games
    assert (game.day, game.scores) == (19754, (1520, 90))


def test_scores_decide_only_where_no_winner_is_named():
    teams = "date,team 1,team 2,score 1,score 2\n" + "".join(
        f"2024-01-31,Ann & Bob,Cy & Di,{scores}\n" for scores in ("900,1500", "900,900")
    )
    assert [game.winner for game in read(teams).games] == [1, None]
    named = USUAL + "2024-01-31,Ann,Bob,Cy,Di,1500,1600\n2024-01-31,Ann,Bob,Cy,Di,,\n"
    assert [(game.winner, game.scores) for game in read(named).games] == [
        (0, (1500, 1600)),
        (0, ()),
    ]


@pytest.mark.parametrize(
    "cell",
    [
        *("2024/1/31", "20240131", "45322", "31-Jan-24", "31 January 2024", "Jan. 31st, 2024"),
        *("Wednesday, January 31, 2024", "31/01/2024", "01-31-24", "2024-01-31T00:00:00Z"),
    ],
)
def test_the_ways_of_writing_a_date(cell):
    assert dated(cell) == ["2024-01-31"]


def test_games_are_put_in_order_of_play():
    assert dated("2024-02-01", "1/31/2024 7:30 PM", "2024-01-31 18:00") == [
        "2024-01-31 18:00:00",
        "2024-01-31 19:30:00",
        "2024-02-01",
    ]


def test_the_order_of_day_and_month_is_never_guessed():
    assert dated("01/02/2024", "13/02/2024") == ["2024-02-01", "2024-02-13"]
    assert dated("01/02/2024", order="month_first") == ["2024-01-02"]
    for unclear in (["01/02/2024"], ["13/02/2024", "02/13/2024"]):
        with pytest.raises(Malformed, match=r"Row 2: .* day or the month first"):
            dated(*unclear)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",Ann,Bob,Cy,Di,1500,900", "no date"),
        ("2024-02-30,Ann,Bob,Cy,Di,1500,900", "not a date"),
        ("2024-01-31 25:00,Ann,Bob,Cy,Di,1500,900", "not a date"),
        ("2024-01-31,Ann,,Cy,Di,1500,900", "'Ann' is not two names"),
        ("2024-01-31,Ann & Ed,Bob,Cy,Di,1500,900", "two players"),
        ("2024-01-31,Ann,Bob,Cy,Di,1500,", "both sides' scores"),
        ("2024-01-31,Ann,Bob,Cy,Di,lots,900", "not a whole number"),
        ("2024-01-31,Ann,Bob,Cy,Di,1,500,900", "more cells"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    sheet = read(f"{USUAL}2024-01-30,Ann,Bob,Cy,Di,1500,900\n{row}\n")
    (error,) = sheet.errors
    assert (len(sheet.games), error.row) == (1, 3)
    assert cause in error.detail


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("a,b,c", "needs a header"),
        ("date,winners", "each side"),
        ("winners,losers", "dates"),
        ("date,winners,losers,our score,their score", "each side's score"),
        ("date,team 1,team 2", "each side's score"),
        ("date,team 1,team 2,score 1,score 2,winner", "winner"),
        (USUAL, "no games"),
    ],
)
def test_a_file_that_cannot_be_used_says_what_it_lacks(header, cause):
    with pytest.raises(Malformed, match=cause):
        read(header)
