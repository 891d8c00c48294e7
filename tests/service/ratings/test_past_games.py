from datetime import datetime

import pytest

from meldhall_engine.refusals import Malformed
from meldhall_service.ratings.sheet import read_games
from tests.support.spreadsheets import answered, is_settled, upload, workbook

USUAL = "date,winner1,winner2,loser1,loser2,winner_points,loser_points\n"
SIDES = (("Ann", "Bob"), ("Cy", "Di"))


def read(file, **choices):
    table, games = read_games(file if isinstance(file, tuple) else upload(file, **choices), 1500)
    assert is_settled(table)
    return games


def with_dates(*dates):
    return USUAL + "".join(f'"{each}",Ann,Bob,Cy,Di,1500,900\n' for each in dates)


def dated(*cells, **choices):
    games = read(with_dates(*cells), **choices)
    return [str(game.played).removesuffix(" 00:00:00") for game in games]


def asked(file):
    (question,) = read_games(upload(file), 1500)[0].questions
    return question


@pytest.mark.parametrize(
    "text",
    [
        USUAL + "2024-01-31,Ann,Bob,Cy,Di,1520,-90",
        "Friday club\n\nDate;Winners;Losers;Winners' score;Losers' score;Notes\n"
        "31.01.2024;Ann & Bob;Cy and Di;1 520;(90);late",
        "Day;Date;Winners;Losers;Result\nWed;31.1.24;Ann & Bob;Cy & Di;1.520 : -90",
        "Timestamp,Winners,Score,Losers,Score\n1/31/2024 21:04:10,Ann & Bob,1520,Cy & Di,-90",
        "Date,North,East,South,West,N/S score,E/W score\n2024-01-31,Ann,Cy,Bob,Di,1520,-90",
        "Date,Winners,Losers,Final score\n31 Jan 2024\n,Week 5\n,Ann & Bob,Cy & Di,1520--90",
        "Who won?,Who lost?,Score\n,,Jan 31 2024\nAnn & Bob,Cy & Di,1520 to -90",
        "Date,Winner,Partner,Loser,Partner,Score\n2024-01-31,Ann,Bob,Cy,Di,1520/-90",
        "Score 2\tScore 1\tTeam 1\tTeam 2\tPlayed\n-90\t1,520\tAnn/Bob\tCy/Di\t1/31/24",
    ],
)
def test_the_ways_of_laying_out_a_game(text):
    (game,) = read(text)
    assert (game.day, game.sides, game.scores, game.winner) == (19753, SIDES, (1520, -90), 0)


def test_a_workbook_is_read_with_its_own_dates():
    row = [datetime.fromisoformat("2024-02-01"), "Ann", "Bob", "Cy", "Di", 1520, 90]
    (game,) = read(workbook([["Our club"]], [USUAL.strip().split(","), row]))
    assert (game.day, game.scores) == (19754, (1520, 90))


def test_scores_decide_only_where_no_winner_is_named():
    teams = "date,team 1,team 2,score 1,score 2\n" + "".join(
        f"2024-01-31,Ann & Bob,Cy & Di,{scores}\n" for scores in ("900,1500", "900,900")
    )
    assert [game.winner for game in read(teams)] == [1, None]
    named = USUAL + "2024-01-31,Ann,Bob,Cy,Di,1500,1600\n2024-01-31,Ann,Bob,Cy,Di,,\n"
    assert [(game.winner, game.scores) for game in read(named)] == [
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
    assert dated("01/02/2024", dates="month_first") == ["2024-01-02"]
    assert dated("24-01-05", "24-01-12", dates="year_first") == ["2024-01-05", "2024-01-12"]
    for unclear in (
        ["01/02/2024"],
        ["1.2.24", "3.3.24"],
        ["13/02/2024", "02/13/2024"],
        ["24-01-05", "24-01-12"],
    ):
        assert asked(with_dates(*unclear)).topic == "dates"
    table, _ = read_games(upload(with_dates("13/02/2024"), dates="month_first"), 1500)
    assert "not a date" in table.errors[0].detail


def test_a_date_carries_down_and_games_with_none_take_the_one_that_is_given():
    cells = "", "2024-03-01", "", "ditto", "2024-03-08", ""
    assert asked(with_dates(*cells)).rows == [2]
    days = dated(*cells, date="2023-12-31", skip=("6",))
    assert days == ["2023-12-31", *["2024-03-01"] * 3, "2024-03-08"]
    games = read("Winners,Losers\nCy & Di,Ann & Bob\nAnn & Bob,Cy & Di", date="2024-01-31")
    assert [(game.day, game.sides) for game in games] == [(19753, SIDES[::-1]), (19753, SIDES)]


@pytest.mark.parametrize("heading", ["Winner", "Won by", "Who won the game?", "Result"])
@pytest.mark.parametrize(
    ("cell", "winner"),
    [("Home", 0), ("team 1", 0), ("A", 0), ("bob and ann", 0), ("Ann", 0), ("Tie", None), ("", 1)],
)
def test_a_column_for_the_winner_counts_for_more_than_the_points(heading, cell, winner):
    header = f"Date,Home,Away,Home score,Away score,{heading}\n"
    (game,) = read(f"{header}2024-01-31,Ann & Bob,Cy & Di,1510,1540,{cell}")
    assert (game.scores, game.winner) == ((1510, 1540), winner)


@pytest.mark.parametrize("cell", ["Team 1", "W", "Ann & Bob"])
def test_any_column_that_may_say_who_won_is_asked_about(cell):
    text = (
        f"Date,Team 1,Team 2,Score 1,Score 2,Champs\n2024-01-31,Ann & Bob,Cy & Di,1510,1540,{cell}"
    )
    assert read(answered(upload(text), asked(text), "Yes"))[0].winner == 0


def test_a_winner_who_is_neither_side_is_an_error():
    text = "Date,Team 1,Team 2,Winner\n2024-01-31,Ann & Bob,Cy & Di,Ann & Cy"
    assert "not one of the sides" in read_games(upload(text), 1500)[0].errors[0].detail


def test_headings_of_its_own_can_be_named_and_the_losers_score_is_enough():
    text = "Up A,Up B,Down A,Down B,Tally,When\nAnn,Bob,Cy,Di,880,1/31/24"
    named = ("Up A=winner 1", "up b=Winner 2", "C=loser 1", "$D=loser 2")
    assert asked(text).topic == "columns"
    sent = upload(text, column=named)
    (question,) = read_games(sent, 1500)[0].questions
    (game,) = read(answered(sent, question, "E ('Tally') is losers"))
    assert (game.day, game.sides, game.scores, game.winner) == (19753, SIDES, (1500, 880), 0)


def test_couples_share_their_surnames():
    games = read("Date,Winners,Losers\n2024-01-31,Ann & Bob King,Ann & Cy Dunn")
    assert games[0].sides == (("Ann King", "Bob King"), ("Ann Dunn", "Cy Dunn"))


def test_a_game_that_a_note_calls_off_is_asked_about():
    text = "Date,Winners,Losers,Notes\n2024-01-31,Ann & Bob,Cy & Di,\n,Cy & Di,Ann & Bob,Forfeit"
    assert asked(text).rows == [3]


def test_each_season_of_a_workbook_is_named():
    seasons = {
        y: [["Date", "Winners", "Losers"], [f"{y}-01-31", "A & B", "C & D"]]
        for y in ("2023", "2024")
    }
    file = workbook(**seasons)
    assert [answer.label for answer in asked(file).answers] == ["2023", "2024"]
    assert [game.day for game in read(file, sheet="2024")] == [19753]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *((f"{each},Ann,Bob,Cy,Di,1500,900", "not a date") for each in ("Jan 5", "May 2024", "7")),
        ("2024-01-31,Ann,Bob,Cy,BYE,1500,900", "not two names"),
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
    table, games = read_games(upload(f"{USUAL}2024-01-30,Ann,Bob,Cy,Di,1500,900\n{row}\n"), 1500)
    (error,) = table.errors
    assert (len(games), error.row) == (1, 3)
    assert cause in error.detail


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("a,b,c", "Which columns hold the sides"),
        ("date,winners,beaten", "Which columns hold the sides"),
        ("x,winners,losers", "no date"),
        ("date,winners,losers,our score,their score", "Whose scores"),
        ("date,team 1,team 2", "each side's score"),
    ],
)
def test_a_file_that_cannot_be_used_yet_says_what_it_lacks(header, cause):
    assert cause in asked(f"{header}\n2024-01-31,Ann & Bob,Cy & Di").detail


def test_a_file_with_no_games_is_refused():
    with pytest.raises(Malformed, match="no games"):
        read(USUAL)


TEAMS = "Date,Team 1,Team 2,Score 1,Score 2"
CLOSE_GAME = "2024-01-31,Ann Lee & Bob Ng,Cy Ek & Di Yu,1510,1540"


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Team 2 result", "L"),
        ("Did team 2 win?", "No"),
        ("Team 1 won?", "yes"),
        ("Loser", "Team 2"),
        ("Lost by", "Cy & Di"),
        ("Winner", "Lee/Ng"),
    ],
)
def test_the_heading_says_of_which_side_a_result_speaks(heading, cell):
    assert read(f"{TEAMS},{heading}\n{CLOSE_GAME},{cell}")[0].winner == 0


@pytest.mark.parametrize(
    ("heading", "cell", "label"),
    [("Went out", "1", "Yes"), ("Pot", "Ann & Bob", "Yes"), ("Buys pie", "Team 2", "It says")],
)
def test_a_side_in_short_may_be_the_winner_or_the_loser(heading, cell, label):
    text = f"{TEAMS},{heading}\n{CLOSE_GAME},{cell}"
    assert read(answered(upload(text), asked(text), label))[0].winner == 0


@pytest.mark.parametrize(
    ("headings", "rest", "label", "scores"),
    [
        ("Winners,Losers,Score", "1510-1540", "The winners", (1510, 1540)),
        ("Winners,Losers,Score", "900-1520", "Either", (1520, 900)),
        ("Losers,Winners,Score", "900-1520", "The losers", (1520, 900)),
        ("Us,Them,Result,Score", "L,1520-900", "The winners", (900, 1520)),
        ("Us,Them,Result,Score", "L,1520-900", "Either", (900, 1520)),
        ("Us,Them,Result,Score", "L,1540-1510", "Team 1", (1540, 1510)),
    ],
)
def test_one_cell_that_gives_the_winners_less_is_asked_about(headings, rest, label, scores):
    text = f"Date,{headings}\n2024-01-31,Ann & Bob,Cy & Di,{rest}"
    assert read(answered(upload(text), asked(text), label))[0].scores == scores


@pytest.mark.parametrize(
    ("rest", "cause"),
    [("Ann & Bob,Cy & Di,0,0", "not played"), ("Ann & Bob (W),Cy & Di,1510,1540", "marked")],
)
def test_scores_do_not_decide_a_game_that_was_unplayed_or_marked_the_other_way(rest, cause):
    assert cause in read_games(upload(f"{TEAMS}\n2024-01-31,{rest}"), 1500)[0].errors[0].detail


def test_figures_under_the_names_of_the_sides_are_their_scores():
    (game,) = read("Date,North,South,East,West,NS,EW\n2024-01-31,Ann,Bob,Cy,Di,900,1520")
    assert (game.sides, game.scores, game.winner) == (SIDES, (900, 1520), 1)


@pytest.mark.parametrize("rest", ["Bid winner\n{},Team 1", "Hands won\n{},1"])
def test_winning_something_else_is_not_taken_for_winning_the_game(rest):
    text = f"{TEAMS},{rest.format(CLOSE_GAME)}"
    assert read(answered(upload(text), asked(text), "No"))[0].winner == 1
    assert read(f"{TEAMS},Winning bid\n{CLOSE_GAME},250")[0].winner == 1


def test_a_night_headed_with_no_year_does_not_take_the_date_of_the_one_before():
    text = "Winners,Losers\nJan 5 2024\nAnn & Bob,Cy & Di\nFriday 12 January\nAnn & Bob,Cy & Di"
    (error,) = read_games(upload(text), 1500)[0].errors
    assert (error.row, "'Friday 12 January' is not a date" in error.detail) == (5, True)


def test_scores_far_below_the_target_are_pointed_out():
    sent = upload(f"{USUAL}2024-01-31,Ann,Bob,Cy,Di,152,90")
    assert "No score is over 152" in read_games(sent, 1500)[0].notes[0]
    assert read_games(sent, 150)[0].notes == []
