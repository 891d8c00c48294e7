"""A director changes the field in a browser, and ends the night early."""

from playwright.sync_api import expect

from tests.support.pages.browsers import PHONE, check_page
from tests.support.pages.desk import CLUB, Desk
from tests.support.servers import ok


def score(desk, *matches):
    for match in matches:
        path = f"{desk.v1}/matches/{match}/result"
        ok(desk.api.send("PUT", path, desk.director, json={"scores": [900, 600]}))


def test_a_leaver_a_substitute_and_an_early_end(api, browse):
    desk = Desk(api, CLUB[:9], start=True, format="rotation", rounds="4")
    page, ids = browse(desk.director, PHONE), {k: v["id"] for k, v in desk.entrants().items()}
    score(desk, "s1r1m1", "s1r1m2")

    page.goto(f"{desk.path}/entrants/{ids['Ann Weber']}")
    page.get_by_label("When").select_option("After round 2")
    check_page(page, "desk-leaving")
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_role("row", name="Ann Weber")).to_contain_text("Leaves after round 2")
    expect(page.locator("#reprint")).to_contain_text("The seating of rounds 3, 4")
    check_page(page, "desk-reprint")

    page.goto(f"{desk.path}/entrants/{ids['Bob Keller']}")
    page.get_by_label("The substitute's name").fill("Zoe Late")
    page.get_by_role("button", name="Put them in").click()
    expect(page.get_by_text("Zoe Late for Bob Keller from round 2")).to_be_visible()

    score(desk, "s1r2m1")
    desk.report("s1r2m2", 1000, 500)
    page.goto(f"{desk.path}/more")
    page.get_by_label("Leave it out").check()
    check_page(page, "desk-ending")
    page.get_by_role("button", name="End the tournament now").click()
    expect(page.get_by_text("Round 2 and any after it are left out.")).to_be_visible()
    expect(page.locator("ol.listing li")).to_contain_text(["1 win, 900 points"] * 4)
    check_page(page, "desk-winners")


def test_lots_are_drawn_for_a_tie(api, browse):
    final = {"final": "single_elimination", "advance": "4"}
    desk = Desk(api, CLUB[:12], start=True, format="rotation", rounds="1", **final)
    score(desk, "s1r1m1", "s1r1m2", "s1r1m3")
    page = browse(desk.director)
    page.goto(desk.path)
    expect(page.get_by_text("6 are level for 4 places")).to_be_visible()
    check_page(page, "desk-tie")
    page.get_by_role("button", name="Draw lots").click()
    expect(page.get_by_role("heading", name="Stage 2, round 1 of 1")).to_be_visible()
