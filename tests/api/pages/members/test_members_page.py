"""A secretary tidies the list of members."""

from playwright.sync_api import expect

from tests.support.pages.browsers import LAPTOP, PHONE, check_page
from tests.support.pages.desk import Desk
from tests.support.servers import ok

GAMES = """Date,Winners,Losers
2024-01-05,Bill Vance & Ann Baker,Cy Dorn & Di Egan
2024-01-12,William Vance & Cy Dorn,Ann Baker & Di Egan
"""


def look(page, name):
    for size, suffix in ((PHONE, "phone"), (LAPTOP, "desk")):
        page.set_viewport_size(size)
        check_page(page, f"members-{name}-{suffix}")


def test_a_secretary_tags_renames_merges_and_undoes_the_merge(api, browse):
    ok(api.send("POST", "/v1/ratings/pools/people/results", content=GAMES, params={"new": "*"}))
    page = browse(api.player("Dora Frost", director=True))
    said = page.locator("#messages")

    def press(name):
        page.get_by_role("button", name=name).first.click()

    page.goto("/members")
    page.get_by_label("Add a member").fill("Annie Baker")
    press("Add")
    expect(said).to_contain_text("Is it Ann Baker?")
    press("No, add Annie Baker")
    page.get_by_role("listitem").filter(has_text="Annie Baker").get_by_role("button").click()
    for name in ("Ann Baker", "Di Egan"):
        page.get_by_role("checkbox", name=name).check()
    page.get_by_label("Tag the ticked members").fill("Ladies")
    press("Give the tag")
    expect(page.get_by_role("heading", name="2 members")).to_be_visible()
    page.get_by_role("link", name="Everybody").click()
    look(page, "list")

    page.get_by_role("link", name="One person").click()
    page.get_by_role("link", name="Keep William Vance instead").click()
    look(page, "merge")
    press("Merge")
    expect(said).to_contain_text("Every game now counts for William Vance")
    page.get_by_label("Name").fill("William T. Vance")
    page.get_by_label("New tags").fill("over 80, life member")
    page.get_by_label("Notes").fill("<b>555-0100</b>")
    press("Save")
    expect(page.get_by_role("checkbox", name="over 80")).to_be_checked()
    look(page, "record")
    (member,) = api.items("/v1/members", api.admin, find="vance")
    assert (member["name"], member["notes"]) == ("William T. Vance", "<b>555-0100</b>")
    page.goto(f"/players/{member['merged'][0]['id']}")
    expect(page.locator("main")).to_contain_text("after 2 games")

    page.goto(f"/members/{member['id']}")
    page.get_by_label("Merge into").select_option(label="Cy Dorn")
    press("Review the merge")
    expect(page.get_by_role("alert")).to_contain_text("cannot be one person")
    page.go_back()
    press("Undo the merge")
    expect(said).to_contain_text("Bill Vance has their own games again")

    desk = Desk(api)
    page = browse(desk.director)
    page.goto(f"{desk.path}/players")
    page.get_by_label("Add a player").fill("Cyrus Dorn")
    press("Add")
    page.get_by_role("radio", name="Cy Dorn").check()
    look(page, "desk-question")
    press("Add")
    expect(page.locator("#messages")).to_contain_text("Entered Cy Dorn.")
