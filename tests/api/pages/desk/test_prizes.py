"""A director sets the prizes, and takes the newsletter away."""

from playwright.sync_api import expect

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import LAPTOP, PHONE, check_page
from tests.support.pages.text import home_of
from tests.support.servers import ok


def test_a_director_sets_prizes_and_saves_a_results_page_that_stands_alone(api, browse, tmp_path):
    night = Night(api, 4, format="mitchell", rounds=1, tie_breaks=[])
    ok(api.send("PATCH", f"/v1/players/{list(night.people)[7]}", json={"tags": ["ladies"]}))
    night.enter({"id": "s1r1m1"}, 900, 700)
    page = browse(night.director)
    page.goto(f"{home_of(night)}/desk")
    page.get_by_role("link", name="Prizes").click()
    page.get_by_role("button", name="Split the pot").click()
    page.get_by_label("From each player").fill("2,50")
    page.get_by_role("button", name="Save the pot").click()
    expect(page.locator("#pot .error")).to_contain_text("such as 12 or 12.50")
    page.get_by_label("From each player").fill("$2.50")
    page.get_by_role("button", name="Save the pot").click()
    page.get_by_label("Worth").fill("5")
    page.get_by_label("Only for the tag").select_option("ladies")
    page.get_by_label("Title").fill("Top lady")
    page.get_by_role("button", name="Add the prize").click()
    expect(page.get_by_text("Do not pay yet.")).to_be_visible()

    night.enter({"id": "s1r1m2"}, 700, 600)
    expect(page.get_by_text("Do not pay yet.")).to_be_hidden()
    expect(page.get_by_role("row", name="Top lady")).to_contain_text("Nobody qualifies")
    expect(page.get_by_text("and $5.00 stays with the club")).to_be_visible()
    page.get_by_role("link", name="Top lady").click()
    page.get_by_label("One partner with the tag is enough").check()
    check_page(page, "prize")
    page.get_by_role("button", name="Save the prize").click()
    expect(page.get_by_role("row", name="Top lady")).to_contain_text("Player 7 & Player 8")
    # $20 less $5 leaves $15, of which second and third come to half.
    expect(page.get_by_role("row", name="Player 5")).to_contain_text("$3.75")
    for name, size in (("prizes", LAPTOP), ("prizes-phone", PHONE)):
        page.set_viewport_size(size)
        check_page(page, name)

    page.get_by_role("link", name="3rd place").click()
    page.get_by_role("button", name="Remove it").click()
    expect(page.get_by_role("row", name="Player 5")).to_contain_text("$2.25")
    page.get_by_role("link", name="Newsletter").click()
    assert "Top lady, Player 7" in page.get_by_label("Paragraph to paste").input_value()
    page.get_by_role("button", name="Copy the paragraph").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    check_page(page, "newsletter-phone")
    with page.expect_download() as saving:
        page.get_by_role("link", name="Results page").click()
    saving.value.save_as(file := tmp_path / "results.html")

    asked = []
    reader = browse(size=PHONE)
    reader.on("request", lambda request: asked.append(request.url))
    reader.goto(file.as_uri())
    expect(reader.get_by_role("row", name="Top lady")).to_contain_text("$5.00")
    check_page(reader, "results-page")
    assert asked == [file.as_uri()]
