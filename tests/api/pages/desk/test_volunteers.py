"""A scorer's night, with the club's own rules and hidden standings, in a browser."""

from playwright.sync_api import expect

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import PHONE, check_page
from tests.support.pages.text import home_of


def test_a_scorer_is_invited_and_scores_while_the_hall_sees_no_standings(api, browse):
    night = Night(api, 8, hide_standings=True)
    desk, home = browse(night.director), home_of(night)
    desk.goto(f"{home}/desk/volunteers")
    desk.get_by_label("Or somebody new").fill("Ada Lark")
    desk.get_by_role("button", name="Invite").click()
    expect(desk.get_by_role("heading", name="Ada Lark is a scorer")).to_be_visible()
    check_page(desk, "volunteers")
    link = desk.get_by_label("The link").input_value()
    desk.set_viewport_size(PHONE)
    check_page(desk, "volunteers-phone")

    phone = browse(size=PHONE)
    phone.goto(link[link.index("/in/") :])
    phone.get_by_role("button", name="Sign in").click()
    for box, score in zip(range(2), ("910", "640"), strict=True):
        phone.locator("[data-score]").nth(box).fill(score)
    phone.get_by_role("button", name="Save scores").click()
    expect(phone.locator("#just-saved")).to_contain_text("910")
    check_page(phone, "scorer-phone")

    hall, projector = browse(size=PHONE), browse(night.director)
    hall.goto(home)
    check_page(hall, "standings-hidden-phone")
    projector.goto(f"{home}/projector")
    expect(projector.locator("#tables")).not_to_contain_text("910")
    check_page(projector, "projector-hidden")
    night.do("POST", "end")
    expect(hall.get_by_role("heading", name="Final standings")).to_be_visible()


def test_saved_rules_bring_their_length_of_game_to_the_form(api, browse):
    page = browse(api.player("Ada", director=True))
    page.goto("/rules/saved")
    page.get_by_label("Name").first.fill("Grange Hall")
    for name, value in (("hands", "6"), ("min_bid", "160"), ("stuck_bid", "150")):
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Save these rules").click()
    expect(page.get_by_role("link", name="Grange Hall")).to_be_visible()
    check_page(page, "saved-rules")
    page.set_viewport_size(PHONE)
    page.goto("/tournaments/new")
    page.get_by_label("Grange Hall").check()
    expect(page.locator("[name=hands]")).to_have_value("6")
    expect(page.locator("[name=stuck_bid]")).to_have_attribute("placeholder", "150")
    check_page(page, "new-with-saved-rules-phone")
