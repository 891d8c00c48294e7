"""The desk's forms, with no browser."""

import html
import io
import re

import openpyxl
import pytest
from msgspec.structs import fields

from meldhall_api.pages.desk.house_rules import OPTIONS
from meldhall_engine.rules import Rules
from tests.support.pages.browsers import visitor
from tests.support.pages.desk import CLUB, Desk, form_in, said
from tests.support.servers import ok

PAIRS = [" & ".join(CLUB[n : n + 2]) for n in range(0, 8, 2)]
PAGES = ("", "/players", "/roster", "/tally", "/results", "/log", "/more")
IDS = re.compile(r"\bs\d+r\d+m\d+\b|\b[petg]_[0-9a-f]{8}")


def text_of(reply):
    return re.sub(r"<[^>]*>", " ", reply.text)


def test_the_form_offers_every_house_rule():
    left = {field.name for field in fields(Rules)} - OPTIONS.keys()
    assert left == {"preset", "players", "deck", "hands", "meld"}


@pytest.mark.smoke
def test_choices_become_the_tournaments_terms(api):
    desk = Desk(
        api,
        format="round_robin",
        groups="2",
        third_place="yes",
        minutes="45",
        final="single_elimination",
        final_best_of="3",
        final_third_place="yes",
        preset="hayward",
        hands="",
        go_set="False",
        run="250 / 1,500",
        bye="0",
    )
    made = api.get(desk.v1)
    first, final = made["stages"]
    assert (first["groups"], first["advance"], first["round_seconds"]) == (2, 4, 2700)
    assert (final["best_of"], final["third_place"], first["third_place"]) == (3, True, False)
    rules = made["rules"]
    assert (rules["hands"], rules["go_set"], rules["meld"]["run"]) == (0, False, [250, 1500])
    assert (rules["bid_or_bunch"], made["play"]) == (True, "cards")


def test_a_refused_tournament_keeps_what_was_typed(api):
    http = visitor(api, api.admin)
    action, usual = form_in(http.get("/tournaments/new"), "/new")
    for choices, cause in (
        ({"min_bid": "255"}, "“Lowest bid” cannot go with “Bids go in steps of”"),
        ({"preset": "auction", "format": "swiss"}, "Three-handed rules have no partnerships"),
        ({"final": "swiss", "advance": "5"}, "their number must be even"),
        ({"pinochle": "lots"}, "Pinochle: give its worth"),
        ({"jacks_around": "40,400"}, "Jacks around: put a slash between its values"),
        ({"jacks_around": "40 400"}, "Jacks around: put a slash between its values"),
        ({"hands": "9" * 30}, "Hands in a game: give a whole number"),
        ({"preset": "<none>"}, "House rules: choose one"),
    ):
        reply = http.post(action, data=usual | {"name": "<Cup>", "rounds": ""} | choices)
        assert (reply.status_code, cause in said(reply)) == (422, True), said(reply)
        again = form_in(reply, "/new")[1]
        assert (again["name"], again["rounds"]) == ("<Cup>", "")


@pytest.mark.parametrize(
    "choices",
    [
        {"format": "progressive", "preset": "auction", "rounds": "2", "minutes": "30"},
        {"format": "rotation", "rounds": "1", "final": "single_elimination", "tables": "1"},
        {"format": "swiss", "preset": "double-deck", "rounds": "2", "pause_between_rounds": "y"},
        {"format": "double_elimination", "best_of": "3", "tables": "1"},
    ],
    ids=lambda choices: choices["format"],
)
def test_each_kind_is_played_to_its_end_in_plain_words(api, choices):
    alone = choices["format"] in ("progressive", "rotation")
    names = ["<b>Eve", *CLUB[:6]] if alone else ["<b>Eve & Zed", *PAIRS[:2]]
    desk = Desk(api, names, start=True, **choices)
    while "All the scores are in" not in (page := desk.get()).text:
        ready = api.items(f"{desk.v1}/matches", status="ready")
        scores = {match["id"]: (400, -200, 100)[: len(match["sides"])] for match in ready}
        if "Who goes on?" in page.text:
            assert desk.send(page, "/tie", lots="yes").is_success
        else:
            assert (desk.score(page, **scores) if ready else desk.send(page, "/resume")).is_success
    matches = (f"/matches/{match['id']}" for match in api.items(f"{desk.v1}/matches"))
    entrants = (f"/entrants/{each['id']}" for each in desk.entrants().values())
    for path in (*PAGES, *matches, *entrants):
        reply = desk.get(path)
        assert (reply.status_code, "<b>" in reply.text) == (200, False), path
        assert not IDS.search(text_of(reply)), path


def test_an_online_table_can_be_watched_and_has_no_boxes(api):
    desk = Desk(api, PAIRS[:2], start=True, format="single_elimination", play="online")
    page = desk.get().text
    assert f"/games/{desk.match('s1r1m1')['games'][0]}" in page
    assert "data-score" not in page + desk.get("/matches/s1r1m1").text


def test_the_desk_is_only_for_its_director(api):
    desk = Desk(api, CLUB[:4], start=True)
    entrant = f"/entrants/{desk.entrants()[CLUB[0]]['id']}"
    forms = [form_in(desk.get(), ending) for ending in ("/scores", "/pause")]
    forms += [form_in(desk.get(entrant), ending) for ending in ("/presence", "/place")]
    forms += [form_in(desk.get("/more"), ending) for ending in ("/undo", "/end")]
    log = api.items(f"{desk.v1}/log", api.admin)
    for who, status in ((None, 401), (api.player(director=True), 403)):
        http = visitor(api, who)
        pages = [http.get(desk.path + path) for path in (*PAGES, entrant, "/matches/s1r1m1")]
        pages += [http.post(action, data=typed) for action, typed in forms]
        assert {page.status_code for page in pages} == {status}
    assert api.items(f"{desk.v1}/log", api.admin) == log
    assert visitor(api, api.player()).get("/tournaments/new").status_code == 403


def test_a_workbook_lasts_from_preview_to_import(api):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (("Name", "Table"), ("Zoë Quist", 2), ("Yves Quist", None)):
        book.active.append(row)
    book.save(file)
    desk = Desk(api)
    preview = desk.http.post(f"{desk.path}/roster", files={"file": ("a.xlsx", file.getvalue())})
    assert desk.entrants() == {}
    assert "Entered 2 players" in said(desk.send(preview, "/roster", "kept"))
    assert desk.entrants()["Zoë Quist"]["table"] == 2
    assert "Paste something" in said(desk.post("/roster", text=" "))
    assert "damaged" in said(desk.post("/roster", kept="é"))


def test_a_stale_form_overwrites_nothing(api):
    desk = Desk(api, CLUB[:12], start=True)
    stale, correcting = desk.get(), desk.get("/matches/s1r1m1")
    ok(api.send("PUT", f"{desk.v1}/matches/s1r1m1/result", json={"scores": [910, 640]}))
    refused = desk.score(stale, s1r1m1=(900, 640), s1r1m2=("1,000", "\u2212250"))
    assert refused.status_code == 409
    assert re.search(r"Round 1, table 1: .* 910, .* 640", said(refused))
    assert desk.score(correcting, "/s1r1m1", s1r1m1=(900, 640)).status_code == 409
    absent = desk.match("s1r1m1")["sides"][0]
    assert desk.send(correcting, "/forfeit", absent=absent, confirm="y").status_code == 409
    assert desk.match("s1r1m2")["scores"] is None

    assert desk.send(refused, "/scores").is_success
    assert desk.score(stale, s1r1m1=(910, 640)).is_success
    assert [desk.match(f"s1r1m{n}")["scores"] for n in (1, 2)] == [[910, 640], [1000, -250]]


def test_scores_do_not_go_to_a_table_that_was_seated_afresh(api):
    desk = Desk(api, CLUB[:8], start=True)
    stale = desk.get()
    one, other = (desk.match(f"s1r1m{n}")["sides"][0][0] for n in (1, 2))
    assert desk.send(desk.get(f"/entrants/{one}"), "/swap", other=other, round=1).is_success
    assert other in desk.match("s1r1m1")["sides"][0]
    refused = desk.score(stale, s1r1m1=(910, 640))
    assert (refused.status_code, 'value="910"' in refused.text) == (409, False)


def test_half_a_score_is_refused_and_tens_are_multiplied(api):
    desk = Desk(api, CLUB[:8], start=True, scale="tens")
    assert "Round 1, table 2: fill this in" in said(desk.score(desk.get(), s1r1m2=(91, "")))
    assert "No score was typed" in said(desk.score(desk.get()))
    assert " 91, " in said(desk.score(desk.get(), s1r1m2=(91, 64)))
    assert desk.match("s1r1m2")["scores"] == [910, 640]


def test_a_correction_can_change_only_the_winner(api):
    desk = Desk(api, CLUB[:8], start=True, hands="")
    assert "Choose the winner" in said(desk.score(desk.get(), s1r1m1=(1510, 1620)))
    for winner in (1, 0):
        desk.score(desk.get("/matches/s1r1m1"), "/s1r1m1", winner, s1r1m1=(1510, 1620))
        assert desk.match("s1r1m1")["winner"] == winner


def test_a_correction_names_what_it_would_void(api):
    desk = Desk(api, PAIRS, start=True, format="single_elimination")
    desk.score(desk.score(desk.get(), s1r1m1=(900, 600), s1r1m2=(900, 600)), s1r2m1=(800, 700))
    asked = desk.score(desk.get("/matches/s1r1m1"), "/s1r1m1", s1r1m1=(600, 900))
    assert f"Round 2, final, table 1: {PAIRS[0]} 800, {PAIRS[1]} 700" in said(asked)
    assert desk.match("s1r2m1")["status"] == "done"
    assert desk.send(asked, "/s1r1m1", confirm="yes").is_success
    assert desk.match("s1r2m1")["status"] == "ready"
    told = f"table 1 was corrected to {PAIRS[0]} 600, {PAIRS[3]} 900. It was 900 to 600."
    assert told in html.unescape(desk.get("/log").text)


def test_tally_cards_say_what_they_replace(api):
    desk = Desk(api, PAIRS[:2], start=True, format="round_robin", cycles="2", scale="tens")
    preview = desk.post("/tally", text="Name,Round 1\nAnn Weber,91\nDan Novak,64")
    desk.score(desk.get(), s1r1m1=(50, 40))
    warned = desk.send(preview, "/tally", "import")
    assert (warned.status_code, "was 50" in warned.text) == (409, True)
    assert desk.send(warned, "/tally", "import").is_success
    assert sorted(desk.match("s1r1m1")["scores"]) == [640, 910]
    assert "Whose card is row 2?" in desk.post("/tally", text="Name,Round 1\nNobody Known,91").text


def test_people_come_and_go(api):
    desk = Desk(api, CLUB[:4], check_in="yes")
    players = desk.get("/players")
    for _ in range(2):
        assert desk.send(players, "/players", player="Walt Walker").is_success
    assert "already entered" in said(desk.send(players, "/players", player="walker, walt"))
    assert "one person" in said(desk.send(players, "/players", player="Al & Jo"))
    walt = f"/entrants/{desk.entrants()['Walt Walker']['id']}"
    desk.send(desk.get(walt), "/place", seed="1", table="1")
    desk.send(desk.get(walt), "/presence")
    desk.post("/players/check-in", everybody="yes")
    assert [each["presence"] for each in desk.entrants().values()] == [
        *["present"] * 4,
        "withdrawn",
    ]
    desk.send(desk.get(walt), "/presence")
    desk.post("/start")
    desk.send(desk.get(walt), "/substitute", player="Sue Stand-In")
    sue = desk.entrants()["Sue Stand-In"]
    assert (sue["seed"], sue["table"], sue["presence"]) == (1, 1, "present")


def test_namesakes_are_told_apart_by_choosing(api):
    _, second = api.player("Pat Twin"), api.player("Pat Twin")
    desk = Desk(api)
    assert not IDS.search(text_of(desk.post("/roster", text="Pat Twin")))
    asked = desk.send(desk.get("/players"), "/players", player="Pat Twin")
    assert f'value="{second.id} Pat Twin"' in asked.text
    desk.send(asked, "/players", **{"player-is": f"{second.id} Pat Twin"})
    assert desk.entrants()["Pat Twin"]["players"] == [second.id]


def test_forfeit_dispute_undo_and_an_early_end(api):
    desk = Desk(api, PAIRS, start=True, format="round_robin")
    absent = desk.match("s1r1m1")["sides"][1]
    desk.send(desk.get("/matches/s1r1m1"), "/forfeit", absent=absent)
    assert desk.match("s1r1m1")["absent"] == absent
    desk.send(desk.get("/matches/s1r1m1"), "/forfeit")
    assert desk.match("s1r1m1")["status"] == "ready"

    player = desk.report("s1r1m1", 910, 640)
    stale = desk.get()
    desk.report("s1r1m1", 900, 640)
    assert "because this changed" in said(desk.send(stale, "/confirm"))
    assert desk.send(desk.get(), "/confirm").is_success
    api.post(f"{desk.v1}/matches/s1r1m1/disputes", {"complaint": "Miscounted."}, player)
    assert "1 dispute waits" in desk.get().text

    ended = desk.send(desk.get("/more"), "/end")
    assert api.get(desk.v1)["ending"] == "ended_early"
    desk.send(ended, "/resume")
    asked = desk.send(desk.get("/more"), "/undo", round=1)
    assert "Round 1, table 1" in said(asked)
    desk.send(asked, "/undo", confirm="yes")
    assert api.get(desk.v1)["status"] == "open"


def test_a_score_that_was_just_saved_is_listed_once(api):
    desk = Desk(api, PAIRS, start=True, format="round_robin")
    saved = desk.score(desk.get(), s1r1m1=(910, 640))
    for page in (saved, desk.get("/results"), desk.get(f"/results?{saved.url.query.decode()}")):
        assert page.text.count('<span class="figure">910</span>') == 1, page.url
