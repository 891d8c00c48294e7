"""Players entering themselves with the tournament's code."""

import pytest

from meldhall_service.tournaments import self_entry
from tests.support.api.card_nights import Night
from tests.support.pages.browsers import visitor
from tests.support.servers import ok, problem, served, sql


class Door(Night):
    def __init__(self, api, size=0, **terms):
        super().__init__(api, size, start=False, **terms)
        self.code = self.do("POST", "self-entry")["code"]

    def ask(self, *names, by=None, **more):
        return self.api.send(
            "POST", f"/v1/entry-codes/{self.code}", by, json={"names": names} | more
        )

    @property
    def waiting(self):
        return self.do("GET", "self-entry")["waiting"]

    @property
    def entered(self):
        return [each["name"] for each in self.items("entrants")]


@pytest.mark.smoke
def test_a_typed_name_enters_nobody_and_adds_no_member_until_the_director_agrees(api):
    door, ann = Door(api), api.player("Ann Weber")
    members = api.items("/v1/players")
    for name in ("ann  weber", "Weber, Ann", "Zoe Late", "Mickey Mouse"):
        assert ok(door.ask(name)) == {"status": "waiting"}
    assert (door.entered, api.items("/v1/players")) == ([], members)
    asked = {each["names"][0]: each for each in door.waiting}
    assert {name: each["new"] for name, each in asked.items()} == {
        "ann weber": [],
        "Zoe Late": ["Zoe Late"],
        "Mickey Mouse": ["Mickey Mouse"],
    }
    door.do("POST", f"self-entry/{asked['ann weber']['id']}")
    door.do("POST", f"self-entry/{asked['Zoe Late']['id']}", {"names": ["Zoë Lait"]})
    door.send("DELETE", f"self-entry/{asked['Mickey Mouse']['id']}").raise_for_status()
    assert (door.entered, door.waiting) == (["Ann Weber", "Zoë Lait"], [])
    assert door.items("entrants")[0]["players"] == [ann.id]
    assert ok(door.ask("Ann Weber")) == {"status": "waiting"}
    assert door.waiting == []


def test_a_signed_in_member_enters_only_themselves_and_not_after_being_removed(api):
    door, ann, bob = Door(api), api.player("Ann Weber"), api.player("Bob Keller")
    assert ok(door.ask("Bob Keller", by=ann))["status"] == "waiting"
    problem(door.ask(bob.id, by=ann), 422, "bad_name")
    for _ in range(2):
        assert ok(door.ask("Ann Weber", by=ann))["status"] == "entered"
    (entrant,) = door.items("entrants")
    door.send("DELETE", f"entrants/{entrant['id']}").raise_for_status()
    assert ok(door.ask("Ann Weber", by=ann))["status"] == "waiting"
    assert door.entered == []


def test_partners_ask_together_and_a_likely_double_is_put_to_the_director(api):
    door, ann = Door(api, format="swiss"), api.player("Ann Weber")
    api.player("William Vance")
    problem(door.ask("Ann Weber"), 422, "wrong_players")
    problem(door.ask("Ann Weber", "ann weber"), 422, "wrong_players")
    assert ok(door.ask("Ann Weber", "Bill Vance", team="Aces", by=ann))["status"] == "waiting"
    request = f"self-entry/{door.waiting[0]['id']}"
    problem(door.send("POST", request), 422, "likely_double")
    door.do("POST", request, {"names": ["Ann Weber", "William Vance"]})
    assert door.entered == ["Aces"]


def test_on_a_closed_site_the_code_shows_no_name_and_signs_nobody_in(database):
    with served(database, members_only=True) as api:
        door, stranger = Door(api, 4), visitor(api)
        page = stranger.get(f"/enter/{door.code}")
        sent = stranger.post(f"/enter/{door.code}", data={"player": "Zoe Late"})
        assert (page.status_code, sent.status_code) == (200, 200)
        assert "Player" not in page.text + sent.text
        stranger.post(f"/enter/{door.code}", data={"player": "Player 1"})
        assert not stranger.cookies
        assert stranger.get(f"{door.path}/entrants").status_code == 401
        assert [each["names"] for each in door.waiting] == [["Zoe Late"]]


def test_a_flood_is_stopped_and_cleared(api, stopped_clock, monkeypatch):
    monkeypatch.setattr(self_entry, "MOST_WAITING", 3)
    door = Door(api)
    replies = [door.ask(f"Name {number}").status_code for number in range(101)]
    assert replies == [200] * 3 + [409] * 97 + [429]
    door.send("DELETE", "self-entry").raise_for_status()
    assert door.do("GET", "self-entry") == {"code": None, "waiting": []}
    problem(door.ask("Ann Weber"), 404, "bad_code")


def test_one_code_serves_week_after_week_until_it_is_replaced(api, database):
    door = Door(api, 4, rounds=1)
    door.do("POST", "start")
    assert ok(door.ask("Zoe Late"))["status"] == "waiting"
    door.play_out()
    problem(door.ask("Yan Later"), 409, "entries_closed")
    door.path = f"/v1/tournaments/{door.do('POST', 'again')['id']}"
    ok(door.ask("Yan Later"))
    assert [row["names"] for row in sql(database, "SELECT names FROM entry_requests")] == [
        ["Yan Later"]
    ]
    door.do("POST", "self-entry")
    problem(door.ask("Ann Weber"), 404, "bad_code")
    assert len(door.waiting) == 1


def test_erasing_a_member_removes_a_request_in_their_name(api, database):
    door, ann = Door(api), api.player("Ann Weber")
    ok(door.ask("Ann Weber"))
    api.send("POST", f"/v1/players/{ann.id}/erase").raise_for_status()
    assert sql(database, "SELECT FROM entry_requests") == []
