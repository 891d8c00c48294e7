"""Week two at the desk: running a night again, ticking who is here, and changing its terms."""

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsers import LAPTOP, PHONE, check_page, visitor
from tests.support.pages.desk import CLUB, Desk, form_in, said
from tests.support.servers import ok

# The browser itself counts them, across pages.
COUNT_CLICKS = """addEventListener("click", ({ target }) => {
    const pressed = target.closest("a, button, summary");
    const kind = target.matches("[type=checkbox]") ? "ticks" : pressed && "presses";
    if (kind) sessionStorage[kind] = +(sessionStorage[kind] ?? 0) + 1;
}, true)"""
PAIRS = [f"{one} & {other}" for one, other in zip(CLUB[::2], CLUB[1::2], strict=True)]


def first_week(api, names, **choices):
    desk = Desk(api, names, start=True, name="Week 1", rounds="1", date="2026-03-06", **choices)
    for match in api.items(f"{desk.v1}/matches", status="ready"):
        path = f"{desk.v1}/matches/{match['id']}/result"
        ok(api.send("PUT", path, desk.director, json={"scores": [900, 600]}))
    return desk


def move_on(desk):
    """Run it again, and give the page on which to tick who is here."""
    page = desk.send(desk.get("/again"), "/again")
    desk.path = page.url.path.removesuffix("/here")
    desk.v1 = "/v1" + desk.path.removesuffix("/desk")
    return page


def look(page, name):
    for size, suffix in ((LAPTOP, "desk"), (PHONE, "phone")):
        page.set_viewport_size(size)
        check_page(page, f"{name}-{suffix}")


def test_week_two_is_seated_in_four_presses_and_a_tick_for_each_change(api, browse):
    desk = first_week(api, CLUB[:8], format="rotation")
    api.player("Zoe Late")
    page = browse(desk.director, PHONE)
    page.add_init_script(COUNT_CLICKS)
    page.goto("/")
    look(page, "home")
    page.get_by_role("link", name="Run this again").click()
    look(page, "desk-again")
    page.get_by_role("button", name="Create it").click()
    page.get_by_label("Bob Keller").uncheck()
    expect(page.get_by_role("button", name="Enter those ticked (7)")).to_be_visible()
    page.get_by_label("Zoe Late").check()
    look(page, "desk-here")
    page.get_by_role("button", name="Enter those ticked (8)").click()
    look(page, "desk-ready")
    page.get_by_role("button", name="Start with 8 players").click()
    expect(page.get_by_text("Round 1 is seated.")).to_be_visible()
    assert page.evaluate("[sessionStorage.presses, sessionStorage.ticks]") == ["4", "2"]

    week = api.items("/v1/tournaments")[0]
    entrants = api.items(f"/v1/tournaments/{week['id']}/entrants")
    assert (week["name"], week["status"]) == ("Week 2", "running")
    assert {each["name"] for each in entrants} == {*CLUB[:8], "Zoe Late"} - {"Bob Keller"}
    page.goto("/")
    expect(page.get_by_role("region", name="Tonight")).to_contain_text("Week 2")
    look(page, "home-tonight")
    for path in ("terms", "more", f"entrants/{entrants[0]['id']}"):
        page.goto(f"/tournaments/{week['id']}/desk/{path}")
        look(page, f"desk-running-{path[:5]}")


def test_players_enter_from_their_phones_and_the_director_lets_them_all_in(api, browse):
    desk = Desk(api, format="rotation", preset="hayward", min_bid="300")
    api.player("William Vance")
    page, phone = browse(desk.director), browse(None, PHONE)
    page.goto(desk.path)
    page.get_by_role("link", name="Let them enter themselves").click()
    page.get_by_role("button", name="Make the code").click()
    code = page.get_by_label("The link").input_value().rpartition("/")[2]
    phone.goto(f"/enter/{code}")
    phone.get_by_label("Your name").fill("Ann Weber")
    check_page(phone, "enter")
    phone.get_by_role("button", name="Enter").click()
    expect(phone.get_by_text("The director has your entry: Ann Weber.")).to_be_visible()
    for name in ("Bill Vance", "Cara Olsen"):
        visitor(api).post(f"/enter/{code}", data={"player": name}).raise_for_status()

    page.reload()
    look(page, "desk-self-entry")
    page.get_by_role("button", name="Enter all 3").click()
    page.get_by_role("button", name="Enter Bill Vance").click()
    page.get_by_label("William Vance").check()
    page.get_by_role("button", name="Enter Bill Vance").click()
    expect(page.locator(".request")).to_have_count(0)
    assert set(desk.entrants()) == {"Ann Weber", "William Vance", "Cara Olsen"}
    page.get_by_role("link", name="Print it").click()
    check_page(page, "entry-code")

    before = api.get(desk.v1)
    page.goto(f"{desk.path}/terms")
    look(page, "desk-terms")
    page.get_by_label("Date").fill("2031-03-07")
    page.get_by_role("button", name="Save the terms").click()
    expect(page.get_by_text("The terms are saved.")).to_be_visible()
    assert api.get(desk.v1) == before | {"date": "2031-03-07"}


def test_fixed_partnerships_are_ticked_with_their_team_names_and_kept_tables(api):
    desk = first_week(api, PAIRS[:3], format="swiss")
    move_on(desk)
    assert desk.post("/players", player="Yan Ito", partner="Zoe Late", team="Aces").is_success
    aces = desk.entrants()["Aces"]
    assert desk.post(f"/entrants/{aces['id']}/place", table="2").is_success
    listed = api.items(f"{desk.v1}/regulars", desk.director)
    here = [" ".join(each["players"]) for each in listed if each["names"][0] != CLUB[0]]
    assert desk.send(desk.get("/here"), "/here", here=here).is_success
    assert desk.post("/start").is_success

    page = move_on(desk)
    assert page.text.count(" checked") == 3
    assert desk.send(page, "/here", here=here).is_success
    assert {name: each["table"] for name, each in desk.entrants().items()} == {
        PAIRS[1]: None,
        PAIRS[2]: None,
        "Aces": 2,
    }


def test_unticking_removes_only_those_whom_the_director_was_shown(api):
    desk = Desk(api, CLUB[:3], format="rotation", check_in="yes")
    page, ann = desk.get("/here"), desk.entrants()["Ann Weber"]
    assert desk.post("/players", player="Zoe Late").is_success
    assert desk.send(page, "/here", here=ann["players"]).is_success
    assert {name: each["presence"] for name, each in desk.entrants().items()} == {
        "Ann Weber": "present",
        "Zoe Late": "expected",
    }


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "round_robin", "rounds": 3, "cycles": 2, "bye": 700, "round_seconds": 90},
        {"format": "swiss", "play": "online", "clock": {"move_seconds": 9, "bank_seconds": 5}},
        {"format": "rotation", "rules": "auction", "tie_breaks": ["wins", "points_for"], "bye": 0},
        {"rules": {"preset": "hayward", "min_bid": 300}, "third_place": True, "rated": False},
        {
            "stages": [
                {"format": "swiss"},
                {"flights": [{"size": 4}, {"size": 4, "format": "double_elimination"}, {}]},
            ]
        },
        {
            "stages": [
                {"format": "rotation", "rounds": 2, "advance": 16},
                {"format": "swiss", "advance": 4, "rank_by": "points"},
                {"format": "double_elimination", "reset": False},
            ]
        },
    ],
)
def test_the_form_changes_only_what_was_changed_in_it(api, terms):
    desk = Desk(api)
    desk.v1, _ = api.tournament([], desk.director, **{"play": "cards"} | terms)
    desk.path = desk.v1.removeprefix("/v1") + "/desk"
    before = api.get(desk.v1)
    saved = desk.send(desk.get("/terms"), "/terms", tables="7", best_of="3")
    assert "saved" in said(saved)
    before["stages"][0]["best_of"] = 3
    assert api.get(desk.v1) == before | {"tables": 7}


def test_after_the_start_the_desk_renames_adds_a_round_and_archives(api):
    desk = first_week(api, CLUB[:4], format="rotation")
    refused = desk.send(desk.get("/terms"), "/terms", name="Lent cup", date="6 March")
    assert "year first" in said(refused)
    assert form_in(refused, "/terms")[1]["name"] == "Lent cup"
    desk.send(refused, "/terms", date="2026-03-13", rounds="2")
    view = api.get(desk.v1)
    assert (view["name"], view["date"], view["round"]) == ("Lent cup", "2026-03-13", 2)
    for is_listed in (False, True):
        desk.send(desk.get("/more"), "/archive")
        pages = [desk.http.get(path).text for path in ("/", "/tournaments")]
        assert ["Lent cup" in text for text in pages] == [is_listed] * 2
        assert ("Lent cup" in desk.http.get("/tournaments?archived=true").text) != is_listed
