"""Renaming and tagging members, and the warnings of a likely double."""

from tests.support.pages.browsers import visitor
from tests.support.pages.desk import Desk, said
from tests.support.servers import ok, problem

GAME = "Date,Winners,Losers\n2024-01-05,Ann Baker & Bob Cole,Cy Dorn & Di Egan\n"
IMPORT = "/v1/ratings/pools/people/results"


def change(api, id_, by="admin", **fields):
    return api.send("PATCH", f"/v1/players/{id_}", by, json=fields)


def doubles(api):
    pairs = api.items("/v1/members/doubles", api.admin)
    return [(pair["player"]["name"], pair["like"]["name"]) for pair in pairs]


def test_a_new_name_shows_in_the_past_and_the_old_one_makes_no_second_record(api):
    ann = ok(api.send("POST", IMPORT, content=GAME))["new_players"][0]["id"]
    assert ok(change(api, ann, name="  Ann   Zimmer "))["name"] == "Ann Zimmer"
    assert ["Ann Zimmer"] in [row["names"] for row in api.items("/v1/ratings/players")]
    (question,) = ok(api.send("POST", IMPORT, content=GAME, params={"preview": True}))["questions"]
    assert "Is it Ann Zimmer?" in question["detail"]
    ok(change(api, ann, name="Ann Baker"))
    assert api.items("/v1/members", api.admin, find="ann")[0]["former_names"] == ["Ann Zimmer"]


def test_directors_rename_members_and_owners_their_bots(api):
    ann, dora = api.player("Ann"), api.player("Dora", director=True)
    bot = api.post("/v1/players", {"name": "Bot", "kind": "bot"}, ann)["id"]
    assert ok(change(api, ann.id, dora, name="Anne"))["name"] == "Anne"
    assert ok(change(api, bot, ann, name="Bot 2"))["name"] == "Bot 2"
    problem(change(api, ann.id, ann, name="Dora"), 403, "not_director")
    problem(change(api, bot, dora, name="Mine"), 403, "not_yours")
    problem(change(api, "house:steady", name="Mine"), 403, "house_bot")
    problem(change(api, bot, tags=["ladies"]), 409, "not_a_member")
    problem(change(api, ann.id, name="\u200b"), 422, "blank_name")
    problem(change(api, ann.id, name="Lost", tags=["a, b"]), 422, "bad_tag")
    problem(change(api, ann.id, tags=list("abcdefghijklmnopqrstu")), 422, "too_many_tags")
    assert api.get(f"/v1/players/{ann.id}")["name"] == "Anne"


def test_tags_notes_and_former_names_are_for_directors_alone(api):
    ann, dora = api.player("Ann Maiden"), api.player("Dora", director=True)
    secrets = {"name": "Ann Baker", "tags": ["Over  80", "ladies", "LADIES"], "notes": "555-0100"}
    assert ok(change(api, ann.id, dora, **secrets))["tags"] == ["ladies", "over 80"]
    assert api.get(f"/v1/players/{ann.id}", dora)["notes"] == "555-0100"
    assert [each["id"] for each in api.items("/v1/members", dora, tag="Over 80")] == [ann.id]
    for who in (None, ann):
        seen = [
            api.send("GET", path, who).text for path in (f"/v1/players/{ann.id}", "/v1/players")
        ]
        seen.append(visitor(api, who).get(f"/players/{ann.id}").text)
        assert all("Ann Baker" in text for text in seen)
        assert not [word for word in ("ladies", "555-0100", "Maiden") if word in "".join(seen)]


def test_the_api_warns_of_a_likely_double_until_the_two_are_told_apart(api):
    william = api.post("/v1/players", {"name": "William Vance"})
    assert api.post("/v1/players", {"name": "Bill Young"}).keys() == {"id", "token"}
    bill = api.post("/v1/players", {"name": "Bill Vance"})
    assert bill["similar"] == [{"id": william["id"], "name": "William Vance"}]
    api.player("Bill Yuong")
    assert doubles(api) == [("Bill Vance", "William Vance"), ("Bill Yuong", "Bill Young")]
    ok(api.send("PUT", f"/v1/players/{william['id']}/distinct-from/{bill['id']}"))
    assert doubles(api) == [("Bill Yuong", "Bill Young")]


def test_the_desk_asks_before_it_adds_a_likely_double(api):
    william, _ = api.player("William Vance"), api.player("Margaret Hale")
    desk = Desk(api)
    asked = desk.post("/players", player="Bill Vance")
    assert "Is it William Vance?" in said(asked)
    assert not desk.entrants()
    same = desk.post("/players", player="Bill Vance", **{"player-is": f"{william.id} Bill Vance"})
    assert "Entered William Vance." in said(same)
    new = desk.post("/players", player="Peggy Hale", **{"player-is": "new Peggy Hale"})
    assert "Entered Peggy Hale." in said(new)
    assert doubles(api) == [("Peggy Hale", "Margaret Hale")]
    # Somebody who is here already is not asked about for a slighter likeness than a nickname.
    assert "Entered William Vince." in said(desk.post("/players", player="William Vince"))
