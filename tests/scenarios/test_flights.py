"""An open with a championship and a consolation, from the form to the winners."""

import csv
import io
import re
from html import unescape

from tests.support.pages.browsers import visitor
from tests.support.pages.desk import Desk, said

TEAMS = [f"North{n} Smith & South{n} Jones" for n in range(1, 8)]
OPEN = {"format": "mitchell", "rounds": "1", "bye": "0", "final": "double_elimination"}
OPEN |= {"advance": "2", "consolation": "2, Rest", "consolation_format": "single_elimination"}


def text(reply):
    assert reply.is_success, reply.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def qualified(api):
    """Teams 1 and 2 are in the championship, 3 and 4 below them, and the others below those."""
    desk = Desk(api, TEAMS, start=True, **OPEN)
    desk.score(desk.get(), s1r1m1=(1000, 900), s1r1m2=(800, 700), s1r1m3=(600, 500))
    return desk


def rows_of(api, path):
    return list(csv.DictReader(io.StringIO(api.send("GET", path).content.decode("utf-8-sig"))))


def test_every_page_and_export_tells_the_flights_apart(api):
    desk = qualified(api)
    home, hall = desk.path.removesuffix("/desk"), visitor(api, None)
    for page in (desk.get(), hall.get(f"{home}/seating"), hall.get(f"{home}/projector")):
        assert re.search("Championship.*Consolation.*Second consolation", text(page))
    bracket = text(hall.get(f"{home}/bracket?flight=2"))
    assert ("North3" in bracket, "North1" in bracket, "Losers" in bracket) == (True, False, False)
    printed = text(hall.get(f"{home}/print/bracket"))
    assert re.search("Championship: Friday.*Consolation: Friday.*Second consolation: Fri", printed)
    assert [s["kind"] for s in api.get(f"{desk.v1}/bracket")["sections"]] == ["winners", "finals"]
    assert api.send("GET", f"{desk.v1}/bracket?flight=4").json()["code"] == "unknown_flight"

    while playing := api.items(f"{desk.v1}/matches", status="ready"):
        scores = (900, 500) if playing[0]["flight"] == 1 else (500, 900)
        desk.score(desk.get(), **{playing[0]["id"]: scores})
    assert re.search(
        "Championship 1st North1 .* Consolation 1st North4 .* Second consolation 1st North7 ",
        text(desk.get()),
    )
    assert "Championship: North1 Smith & South1 Jones Consolation: North4" in text(
        hall.get(f"{home}/projector")
    )
    standings = rows_of(api, f"{desk.v1}/standings.csv")
    assert [(r["name"][5], r["rank"], r["flight"], r["flight rank"]) for r in standings[:5]] == [
        *(("1", "1", "Championship", "1"), ("2", "2", "Championship", "2")),
        *(("4", "3", "Consolation", "1"), ("3", "4", "Consolation", "2")),
        ("7", "5", "Second consolation", "1"),
    ]
    assert {row["flight"] for row in rows_of(api, f"{desk.v1}/matches.csv")} == {
        *("", "Championship", "Consolation", "Second consolation")
    }


def test_the_form_says_what_is_wrong_with_a_consolations_size(api):
    desk = Desk(api)
    form = desk.http.get("/tournaments/new")
    for typed in ("rest, 8", "1", "eight"):
        refused = desk.send(form, "/new", name="Open", **OPEN | {"consolation": typed})
        assert "Consolation: give a number from 2" in said(refused)


def test_a_late_correction_says_who_would_change_flights(api):
    desk = qualified(api)
    asked = said(desk.score(desk.get("/matches/s1r1m2"), "/s1r1m2", s1r1m2=(950, 700)))
    assert re.findall(r"(North\d)[^.:]* would play in the ([a-z ]+)\.", asked) == [
        ("North3", "championship"),
        ("North2", "consolation"),
    ]


def test_a_late_correction_says_who_would_go_on_instead(api):
    desk = Desk(api, TEAMS, start=True, **OPEN | {"consolation": ""})
    desk.score(desk.get(), s1r1m1=(1000, 900), s1r1m2=(800, 700), s1r1m3=(600, 500))
    asked = said(desk.score(desk.get("/matches/s1r1m2"), "/s1r1m2", s1r1m2=(950, 700)))
    assert re.findall(r"(North\d)[^.:]* would (now|no longer) go on", asked) == [
        ("North3", "now"),
        ("North2", "no longer"),
    ]


def test_the_desk_sums_up_every_stage_and_offers_a_mitchells_tally_cards(api):
    terms = "Mitchell, 1 round, then double knockout in 3 flights."
    assert terms in text(Desk(api, TEAMS, **OPEN).get())
    desk = Desk(api, TEAMS, start=True, **OPEN)
    assert "Tally cards" in text(desk.http.get(f"{desk.path.removesuffix('/desk')}/print"))
