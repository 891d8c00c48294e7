"""The end of a night, as the director's desk, its downloads and the command line show it."""

import csv
import io
import re

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import visitor
from tests.support.pages.desk import CLUB, Desk, form_in
from tests.support.servers import ok
from tests.support.terminal import Terminal

PAIRS = [f"{one} & {other}" for one, other in zip(CLUB[:12:2], CLUB[1:12:2], strict=True)]


def enter(desk, *scores):
    """At every table that is out."""
    for match in desk.api.items(f"{desk.v1}/matches", status="ready"):
        path = f"{desk.v1}/matches/{match['id']}/result"
        ok(desk.api.send("PUT", path, desk.director, json={"scores": scores}))


def winners(desk):
    return re.findall(r"<h3>(Group \d)</h3>|(\d)\w\w</span> <strong>", desk.get().text)


def download(http, home, label):
    link = re.search(rf'href="([^"]+[.]csv)">{label}<', http.get(f"{home}/desk/more").text)[1]
    return list(csv.DictReader(io.StringIO(http.get(link).text.lstrip("\ufeff"))))


def test_with_two_groups_and_no_final_each_groups_winners_are_listed(api):
    desk = Desk(api, PAIRS[:4], start=True, format="round_robin", groups="2")
    enter(desk, 900, 600)
    assert ["".join(each) for each in winners(desk)] == ["Group 1", "1", "2", "Group 2", "1", "2"]


def test_a_tie_for_first_is_listed_whole(api):
    desk = Desk(api, CLUB[:12], start=True, format="rotation", rounds="1")
    enter(desk, 900, 600)
    assert ["".join(each) for each in winners(desk)] == ["1"] * 6


def test_downloads_in_tens_agree_with_the_screens_and_say_who_played(api):
    night = Night(api, 5, rounds=1, rules={"hands": 4, "scale": "tens"})
    night.enter(night.ready()[0], 910, 640)
    home, http = night.path.removeprefix("/v1"), visitor(api, night.director)
    rows = download(http, home, "Standings")
    assert [row["points"] for row in rows] == ["91", "91", "78", "64", "64"]
    assert {row["presence"] for row in rows} == {"present"}
    game, sit_out = download(http, home, "All scores")
    assert (game["score 1"], game["score 2"], game["winner"]) == ("91", "64", game["side 1"])
    assert (sit_out["winner"], sit_out["note"]) == ("", "bye")
    note = http.get(home).text
    assert "or that round\u2019s average until you have played one" in note


def test_ending_offers_to_confirm_a_score_that_was_sent_in(api):
    desk = Desk(api, PAIRS[:4], start=True, format="swiss")
    desk.report("s1r1m1", 1400, 200)
    desk.send(desk.get("/more"), "/end")
    rows = api.items(f"{desk.v1}/standings")
    assert [(row["wins"], row["draws"], row["points"]) for row in rows] == [
        (1, 0, 1400),
        (0, 1, 800),
        (0, 1, 800),
        (0, 0, 200),
    ]


def test_a_last_round_is_left_out_even_if_confirming_its_scores_completes_it(api):
    desk = Desk(api, PAIRS[:2], start=True, format="swiss", rounds="2")
    enter(desk, 900, 600)
    desk.report("s1r2m1", 200, 1400)
    desk.send(desk.get("/more"), "/end", after_round="1")
    assert [row["points"] for row in api.items(f"{desk.v1}/standings")] == [900, 600]
    assert desk.match("s1r2m1")["scores"] == [200, 1400]


def test_taking_back_a_round_defaults_to_one_that_has_begun(api):
    desk = Desk(api, PAIRS[:4], start=True, format="single_elimination")
    assert form_in(desk.get("/more"), "/undo")[1]["round"] == "1"
    enter(desk, 900, 600)
    assert form_in(desk.get("/more"), "/undo")[1]["round"] == "1"


def test_a_timed_rounds_seating_is_printed_before_its_clock_starts(api):
    desk = Desk(api, PAIRS[:2], start=True, format="swiss", minutes="30")
    assert "Ann Weber" in desk.http.get(f"{desk.v1.removeprefix('/v1')}/print/seating").text
    assert (desk.match("s1r1m1")["table"], desk.match("s1r1m1")["deadline"]) == (1, None)
    assert "Start the clock" in desk.get().text
    desk.post("/resume")
    assert desk.match("s1r1m1")["deadline"]


def test_the_desk_asks_who_goes_on_from_a_tie(api):
    final = {"final": "single_elimination", "advance": "2"}
    desk = Desk(api, PAIRS, start=True, format="swiss", rounds="1", **final)
    enter(desk, 900, 600)
    assert "3 are level for 2 places" in desk.get().text
    chosen = [desk.entrants()[pair]["id"] for pair in PAIRS[1:3]]
    desk.send(desk.get(), "/tie", chosen=chosen)
    assert desk.match("s2r1m1")["sides"] == [[id_] for id_ in chosen]


def test_the_command_line_breaks_a_tie_and_confirms_before_it_ends(api, tmp_path):
    sh = Terminal(api.url, tmp_path)
    night = Night(api, 6, stages=[{"format": "swiss", "rounds": 1, "advance": 2}, {}])
    for match in night.ready():
        night.enter(match, 900, 600)
    assert sh("tournament tie").startswith("Level for 2 places: Player 1 & Player 2; Player 3")
    sh("tournament tie 'Player 3' 'Player 5'")
    (final,) = night.ready()
    night.do("PUT", "matches/s2r1m1/result", {"scores": [600, 900]}, night.player_in(final, 1))
    assert sh("tournament end").startswith("Confirmed s2r1m1")
    assert sh.json("tournament standings")[0]["name"] == "Player 5 & Player 6"


def test_the_command_line_names_rounds_for_leavers_and_substitutes(api, tmp_path):
    sh, night = Terminal(api.url, tmp_path), Night(api, 5, rounds=3)
    assert "Print new cards for" in sh("tournament withdraw 'Player 2' --after-round 1")
    sh("tournament substitute 'Player 1' Zoe --new --from-round 3")
    night.enter(night.ready()[0], 900, 600)
    night.enter(night.ready()[0], 900, 600)
    second, third = (sh(f"tournament matches --round {number}") for number in (2, 3))
    assert [name in second for name in ("Player 1", "Player 2", "Zoe")] == [True, False, False]
    assert [name in third for name in ("Player 1", "Player 2", "Zoe")] == [False, False, True]
