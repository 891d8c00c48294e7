"""House rules that are saved under a name."""

import html
import re

import pytest

from tests.support.pages.browsers import visitor
from tests.support.pages.text import words
from tests.support.servers import ok, problem

SAVED = "/v1/rules/saved"
GRANGE = {"name": "Grange Hall", "rules": {"min_bid": 160, "stuck_bid": 150, "hands": 5}}


def bids_of(api, path):
    rules = api.get(path)["rules"]
    return rules["min_bid"], rules.get("stuck_bid"), rules["hands"]


@pytest.mark.smoke
def test_a_night_keeps_the_rules_that_it_chose_when_they_are_changed_or_deleted(api):
    saved = api.post(SAVED, GRANGE)
    first, _ = api.tournament([], rules={"saved": "grange  hall"})
    changed = {"name": "Grange Hall", "rules": {"saved": "Grange Hall", "min_bid": 200}}
    problem(api.send("POST", SAVED, json=changed), 409, "name_taken")
    assert api.post(SAVED, changed | {"replace": True})["id"] == saved["id"]
    second, _ = api.tournament([], rules={"saved": "Grange Hall", "stuck_bid": 0})
    ok(api.send("DELETE", f"{SAVED}/{saved['id']}"))

    assert (bids_of(api, first), bids_of(api, second)) == ((160, 150, 5), (200, None, 5))
    gone = {"name": "Cup", "rules": {"saved": "Grange Hall"}}
    problem(api.send("POST", "/v1/tournaments", json=gone), 404, "unknown_rules")


def test_another_director_may_choose_them_but_not_change_them(api):
    ada, bob = (api.player(name, director=True) for name in ("Ada", "Bob"))
    saved = api.post(SAVED, GRANGE, ada)
    assert api.get(SAVED, bob)["items"] == [saved]
    problem(api.send("POST", SAVED, bob, json=GRANGE | {"replace": True}), 403, "not_yours")
    problem(api.send("DELETE", f"{SAVED}/{saved['id']}", bob), 403, "not_yours")


def test_rules_saved_on_the_page_are_a_choice_for_a_new_tournament(api):
    desk = visitor(api, api.player("Ada", director=True))
    form = {"name": "<Grange>", "preset": "standard", "min_bid": "160", "stuck_bid": "150"}
    assert "Saved <Grange>" in words(desk.post("/rules/saved", data=form | {"hands": "5"}))
    assert "Replace them" in words(desk.post("/rules/saved", data=form), 409)

    page = desk.get("/tournaments/new")
    assert "<Grange> From Standard. Hands in a game: 5. Lowest bid: 160." in words(page)
    choice = html.unescape(re.findall(r'name="preset" value="([^"]*)"', page.text)[-1])
    terms = {"name": "Friday", "format": "rotation", "preset": choice, "hide_standings": "yes"}
    path = "/v1" + desk.post("/tournaments/new", data=terms).url.path.removesuffix("/desk")
    assert bids_of(api, path) == (160, 150, 0)
    assert api.get(path)["hide_standings"]


def test_a_director_can_audit_a_hand_under_saved_rules(api):
    api.post(SAVED, GRANGE)
    assert "Grange Hall" not in words(visitor(api).get("/audits"))
    desk = visitor(api, api.player("Ada", director=True))
    (grange,) = re.findall(r'<option value="([^"]*)"\s*>Grange Hall', desk.get("/audits").text)
    record = "Dealer: N\nContract: N 150\nTrump: S\n1. N: AH 9H KH JH"
    for rules, is_accused in ((grange, False), ("standard", True)):
        page = words(desk.post("/audits", data={"record": record, "rules": rules}))
        assert ("the lowest allowed was" in page) == is_accused
