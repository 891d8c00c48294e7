"""Scores that are stale, repeated, impossible or unlikely, by every way in."""

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_engine.tournament import Stage
from tests.support.api.disputed_nights import MATCH, Disputed
from tests.support.engine.tournaments import Night
from tests.support.pages.desk import CLUB, Desk, form_in, said
from tests.support.servers import ADMIN_TOKEN, ok, problem


@pytest.fixture
def night(api):
    return Disputed(api, 4)


@pytest.fixture
def desk(api):
    return Desk(api, CLUB[:4], start=True)


def command(api, line):
    env = {"MELDHALL_URL": api.url, "MELDHALL_TOKEN": ADMIN_TOKEN}
    return CliRunner().invoke(main, ["tournament", *line.split()], env=env, catch_exceptions=False)


def test_of_two_corrections_to_one_score_the_later_is_refused(night):
    seen = ok(night.give(910, 640))["version"]
    ok(night.give(920, 640, version=seen))
    (first,), (second,) = night.match()["sides"]
    for late in (
        night.give(910, 650, version=seen),
        night.send("PUT", "tally", {"cards": {first: [910], second: [650]}, "version": seen}),
        night.send("PUT", f"matches/{MATCH}/forfeit", {"absent": [first], "version": seen}),
    ):
        problem(late, 409, "stale")
        assert late.json()["matches"] == [MATCH]
    ok(night.give(920, 640, version=seen))
    assert night.total == [920, 640]


def test_a_version_from_before_an_undo_is_stale(night):
    seen = night.match()["version"]
    night.do("POST", "undo", {"round": 1})
    night.do("POST", "start")
    problem(night.give(910, 640, version=seen), 409, "stale")


def test_a_hand_on_the_sheet_is_news_to_the_table_and_not_to_the_director(night):
    seen, hand = night.match()["version"], {"bidder": 0, "bid": 250, "meld": [150, 50]}
    ok(night.give(hands=[hand | {"tricks": [160, 90]}], by=night.north, version=seen))
    other = night.give(hands=[hand | {"tricks": [150, 100]}], by=night.east, version=seen)
    problem(other, 409, "stale")
    assert ok(night.give(910, 640, version=seen))["scores"] == [910, 640]


def test_a_keyed_score_sent_again_does_not_undo_a_correction(night):
    # The second changes nothing when it is first sent.
    for key in ("one", "two"):
        ok(night.give(910, 640, key=key))
    ok(night.give(920, 640, by="admin"))
    for key in ("one", "two"):
        assert ok(night.give(910, 640, key=key))["scores"] == [920, 640]


def test_a_command_given_twice_does_not_score_the_next_round(night, api):
    for line in ("result 2 800 700", "result 1 910 640"):
        assert command(api, line).exit_code == 0
    again = command(api, "result 1 910 640")
    assert (again.exit_code, "already in" in again.stderr) == (2, True)
    assert [match["scores"] for match in night.items("matches", round=2)] == [None, None]
    assert command(api, "result 1 910 640 --round 2").exit_code == 0


def test_the_impossible_is_refused_by_every_way_in(night, api):
    for scores in ((9100, 640), (915, 64), (98_200, 640)):
        problem(night.give(*scores), 422, "impossible_score")
        problem(night.give(*scores, by=night.north), 422, "impossible_score")
        assert night.upload(*scores).status_code == 422
        assert "cannot be right" in command(api, "result 1 {} {} --sure".format(*scores)).stderr
    hand = {"bidder": 0, "bid": 250, "meld": [4000, 9000], "tricks": [160, 90]}
    problem(night.give(hands=[hand], by=night.north), 422, "impossible_hand")
    assert (night.total, night.game["report"]) == (None, None)


def test_the_command_line_asks_about_a_slip_and_a_ruled_total(night, api):
    assert "--sure" in command(api, "result 2 4100 640").stderr
    assert night.match("s1r1m2")["scores"] is None
    assert command(api, "result 2 4100 640 --sure").exit_code == 0
    night.docked()
    assert "--includes-rulings" in command(api, f"result {MATCH} 910 990").stderr
    shown = command(api, f"result {MATCH} 910 990 --includes-rulings").stdout
    assert "As played 1010 to 990. Ruling: adjust -100 and +0" in shown


def test_the_desk_refuses_the_impossible_asks_about_a_slip_and_shows_what_it_saved(desk):
    assert "9100 cannot be right" in said(desk.score(desk.get(), s1r1m1=(9100, 640)))
    asked = desk.score(desk.get(), s1r1m1=(4100, 640))
    assert ("4,100 to 640" in said(asked), desk.match(MATCH)["scores"]) == (True, None)
    saved = desk.send(asked, "/scores", sure="yes")
    assert desk.match(MATCH)["scores"] == [4100, 640]
    in_view = saved.text.partition('id="just-saved"')[2].partition("</section>")[0]
    assert "4,100" in in_view
    assert f"/matches/{MATCH}" in in_view


def test_a_form_sent_again_does_not_undo_a_correction(desk, api):
    action, fields = form_in(desk.get(), "/scores")
    row = next(name for name in fields if name.endswith("-seen")).removesuffix("seen")
    fields |= {f"{row}0": 910, f"{row}1": 640}
    assert desk.http.post(action, data=fields).is_success
    ok(api.send("PUT", f"{desk.v1}/matches/{MATCH}/result", json={"scores": [920, 640]}))
    assert desk.http.post(action, data=fields).is_success
    assert desk.match(MATCH)["scores"] == [920, 640]


def test_the_desk_shows_a_ruling_and_asks_about_its_total(desk, api):
    desk.score(desk.get(), s1r1m1=(1010, 980))
    filed = api.post(f"{desk.v1}/matches/{MATCH}/disputes", {"side": "EW", "complaint": "Sums."})
    ruling = {"type": "adjust", "points": {"NS": -100}, "reason": "So it is."}
    api.post(f"/v1/disputes/{filed['id']}/rulings", ruling)
    assert "As played 1,010 to 980." in desk.get("/results").text
    page = desk.get(f"/matches/{MATCH}")
    assert "1010" in form_in(page, MATCH)[1].values()
    asked = desk.score(page, MATCH, s1r1m1=(910, 990))
    assert "Does it include the ruling?" in said(asked)
    desk.send(asked, MATCH, includes_rulings="yes")
    game = desk.match(MATCH)["results"][0]
    assert (game["played"], game["scores"]) == ([1010, 990], [910, 990])


def test_the_desk_lists_a_score_that_was_just_saved_once(api):
    desk = Desk(api, CLUB[:8], start=True, format="rotation", rounds="2")
    assert desk.score(desk.get(), s1r1m1=(910, 640)).text.count(">910<") == 1
    assert desk.get().text.count(">910<") == 1


def test_no_match_is_said_to_be_waiting_after_an_early_end(night, api):
    night.do("POST", "end", {})
    shown = command(api, "matches").stdout
    assert ("no result" in shown, "waiting" in shown) == (True, False)


def test_three_players_who_win_a_game_each_are_parted_by_their_points():
    night = Night(Stage(format="progressive", rounds=1, best_of=3), 3, rules="auction hands=4")
    for game, scores in enumerate([(1390, 660, 1210), (410, -130, 1400), (600, 800, 600)], 1):
        night.score("s1r1m1", *scores, game=game)
    assert (night["s1r1m1"].points, night["s1r1m1"].winner) == ((2400, 1330, 3210), 2)
