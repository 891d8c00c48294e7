"""Bonuses and penalties, through the API and at the desk."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from html import unescape

from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import visitor
from tests.support.pages.desk import CLUB, Desk, form_in, said
from tests.support.servers import eventually, ok

LATE = {"points": -150, "reason": "=Late <b>again</b>"}


def played(api):
    cup = Cup(api, 4, play="cards", rules={"hands": 4}, format="mitchell", rounds=1)
    cup.enter("s1r1m1", 900, 800)
    cup.enter("s1r1m2", 700, 600)
    return cup, f"{cup.path}/entrants/{cup.entrants[0]}/adjustments"


def points(api, path):
    return [row["points"] for row in api.items(f"{path}/standings")]


def test_a_penalty_shows_wherever_the_standings_do_and_leaves_the_ratings_alone(api):
    cup, path = played(api)
    ratings = eventually(lambda: api.items("/v1/ratings/players"), lambda rows: len(rows) == 8)
    id_ = api.post(path, LATE, cup.director)["id"]

    second = api.items(f"{cup.path}/standings")[1]
    assert (second["entrant"], second["points"], second["adjusted"]) == (cup.entrants[0], 750, -150)
    assert second["adjustments"] == [{"id": id_, "stage": 1} | LATE]
    sheet = api.send("GET", f"{cup.path}/standings.csv").content.decode("utf-8-sig")
    row = list(csv.DictReader(io.StringIO(sheet)))[1]
    assert (row["adjusted"], row["adjustments"]) == ("-150", "'=Late <b>again</b> (-150)")
    log = api.get(f"{cup.path}/log?limit=1000", cup.director)["items"]
    assert log[-1]["text"] == "Player 0 & Player 1 got a penalty of 150: =Late <b>again</b>"
    assert "Late" not in str(log[-1]["body"])

    home, player = cup.path.removeprefix("/v1"), visitor(api, cup.seats("s1r1m1")["N"])
    desk = visitor(api, cup.director)
    pages = [player.get(home + page) for page in ("", "/projector", "/print/standings", "/me")]
    pages += [desk.get(f"{home}/desk{page}") for page in ("", "/players", "/results", "/log")]
    for page in pages:
        assert "150: =Late &lt;b&gt;again" in page.text, page.url
    assert api.items("/v1/ratings/players") == ratings

    for _ in range(2):
        assert api.send("DELETE", f"{path}/{id_}", cup.director).status_code == 204
    assert points(api, cup.path) == [900, 800, 700, 600]


def test_sent_twice_it_counts_once_unless_it_has_a_new_key_or_was_taken_back(api):
    cup, path = played(api)

    def send(headers=None):
        return ok(api.send("POST", path, cup.director, headers or {}, json=LATE))["id"]

    with ThreadPoolExecutor(4) as threads:
        (id_,) = set(threads.map(lambda _: send(), range(4)))
    assert points(api, cup.path) == [800, 750, 700, 600]
    api.send("DELETE", f"{path}/{id_}", cup.director)
    assert send() != id_
    assert send({"Idempotency-Key": "another"}) == send({"Idempotency-Key": "another"})
    assert points(api, cup.path) == [800, 700, 600, 900 - 2 * 150]


def test_erasing_a_player_erases_the_reason_and_keeps_the_points(api):
    cup, path = played(api)
    api.post(path, LATE, cup.director)
    assert api.send("POST", f"/v1/players/{cup.seats('s1r1m1')['S'].id}/erase").is_success
    (kept,) = api.items(f"{cup.path}/standings")[1]["adjustments"]
    assert (kept["points"], kept["reason"]) == (-150, "(erased)")
    assert "Late" not in str(api.get(f"{cup.path}/log?limit=1000", cup.director))


def test_the_desk_gives_one_in_the_figures_that_its_tables_write_and_takes_it_back(api):
    desk = Desk(api, CLUB[:4], start=True, format="rotation", scale="tens")
    page = f"/entrants/{desk.entrants()['Bob Keller']['id']}"
    shown = desk.get(page)
    typed = {"kind": "bonus", "points": "5", "reason": "Brought the pie"}
    assert "choose one" in unescape(desk.send(shown, "/adjustments", **typed | {"kind": ""}).text)
    for _ in range(2):
        assert "Bob Keller got a bonus of 5." in said(desk.send(shown, "/adjustments", **typed))
    assert points(api, desk.v1) == [50, 0, 0, 0]
    assert "Bonus +5: Brought the pie" in desk.get(page).text
    assert "got a bonus of 5: Brought the pie" in desk.get("/log").text
    action, fields = form_in(desk.get(page), "/take-back")
    assert "taken back" in said(desk.http.post(action, data=fields))
    assert points(api, desk.v1) == [0, 0, 0, 0]
