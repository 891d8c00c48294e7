"""What is typed outlasts a link that is followed, a lost request and a lost reply."""

from playwright.sync_api import expect

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import PHONE, check_page
from tests.support.pages.desk import CLUB, Desk
from tests.support.pages.text import home_of
from tests.support.servers import eventually, ok


def lose(page, address, *, arrives):
    """Lose each request to the address, or only its reply, until `page.unroute`."""

    def fail(route):
        if arrives:
            route.fetch(max_redirects=0)
        route.abort()

    page.route(address, fail)


def fill(page, *figures):
    for box, figure in zip(page.locator("[data-score]").all(), figures, strict=False):
        box.fill(str(figure))


def in_boxes(page):
    return [box.input_value() for box in page.locator("[data-score]").all()]


def test_the_desk_keeps_what_was_typed_and_saves_it_once(api, browse):
    browse.expected.append("net::ERR_")
    desk = Desk(api, CLUB[:12], start=True)
    page = browse(desk.director, PHONE)
    page.goto(desk.path)
    boxes = page.locator("[data-score]")
    expect(boxes.first).to_have_attribute("inputmode", "numeric")
    assert page.locator("#round").bounding_box()["y"] < PHONE["height"] * 0.4
    fill(page, 910, 250, 800, 700)
    page.get_by_role("button", name="Minus sign").nth(1).click()
    page.get_by_role("link", name="Forfeit at table 3").click()
    page.get_by_role("checkbox").first.check()
    page.get_by_role("button", name="Record the forfeit").click()
    expect(page.get_by_text("is back in the boxes")).to_be_visible()
    assert in_boxes(page) == ["910", "-250", "800", "700"]
    check_page(page, "desk-draft-phone")

    # The last scores of the round arrive, and the desk does not hear so.
    lose(page, "**/desk/scores", arrives=True)
    page.get_by_role("button", name="Save scores").click()
    expect(page.locator("#offline")).to_contain_text("is kept, and will be sent")
    expect(page.get_by_role("heading", name="Round 2 of 4")).to_be_visible()
    page.unroute("**/desk/scores")
    expect(page.locator(".message.done")).to_contain_text("Saved")
    assert [desk.match(f"s1r1m{n}")["scores"] for n in (1, 2)] == [[910, -250], [800, 700]]
    assert [desk.match(f"s1r2m{n}")["scores"] for n in (1, 2, 3)] == [None] * 3
    assert in_boxes(page) == [""] * 6
    expect(page.locator(".message")).to_have_count(1)


def test_what_waited_to_be_sent_never_replaces_a_newer_score(api, browse):
    browse.expected.append("net::ERR_")
    desk = Desk(api, CLUB[:8], start=True)
    page = browse(desk.director)

    def score_elsewhere(*scores):
        ok(api.send("PUT", f"{desk.v1}/matches/s1r1m1/result", json={"scores": scores}))

    score_elsewhere(900, 600)
    page.goto(f"{desk.path}/matches/s1r1m1")
    lose(page, lambda url: url.endswith("/s1r1m1"), arrives=False)
    fill(page, 910, 640)
    page.get_by_role("button", name="Save the correction").click()
    expect(page.locator("#offline")).to_contain_text("No connection")
    score_elsewhere(950, 700)
    later = browse.new_tab(page.context)
    page.close()
    later.goto(desk.path)
    expect(later.get_by_role("alert")).to_contain_text("changed")
    assert (in_boxes(later), desk.match("s1r1m1")["scores"]) == (["910", "640"], [950, 700])

    # A draft that is put back is just as old, though its page is new.
    score_elsewhere(960, 700)
    later.goto(f"{desk.path}/matches/s1r1m1")
    assert in_boxes(later) == ["910", "640"]
    later.get_by_role("button", name="Save the correction").click()
    expect(later.get_by_role("alert")).to_contain_text("changed")
    later.goto(f"{desk.path}/matches/s1r1m1")
    later.get_by_role("button", name="Discard it").click()
    expect(later.locator("[data-score]").first).to_have_value("960")


def test_a_hand_and_its_meld_are_right_whatever_is_lost(api, browse):
    browse.expected.append("net::ERR_")
    night = Night(api, 4, rounds=1)
    (match,) = night.ready()
    page = browse(night.player_in(match, 0), PHONE)
    page.goto(f"{home_of(night)}/me/{match['id']}/hands/1")
    page.get_by_role("button", name="Count the meld").click()
    page.get_by_label("hearts", exact=True).check()
    for card in ("AH", "TH", "KH", "QH", "JH"):
        page.locator(f"#tap-{card}").click()
    expect(page.locator("#sum")).to_have_text("Meld 150")
    lose(page, "**/meld?*", arrives=False)
    page.get_by_role("button", name="Add to We").click()
    page.get_by_role("button", name="Count the meld").click()
    page.locator("#tap-9H").click()
    page.get_by_role("button", name="Add to We").click()
    expect(page.locator("#offline")).to_contain_text("will be counted")
    expect(page.locator("#offline")).to_be_in_viewport()
    check_page(page, "meld-offline")
    page.unroute("**/meld?*")
    # A run and the dix.
    expect(page.locator("[name=meld0]")).to_have_value("160")

    page.get_by_role("radio", name="We").check()
    for name, figure in {"bid": "250", "meld1": "40", "tricks1": "90"}.items():
        page.locator(f"[name={name}]").fill(figure)
    page.reload()
    expect(page.get_by_role("radio", name="We")).to_be_checked()
    page.context.set_offline(True)
    page.get_by_role("button", name="Save hand 1").click()
    expect(page.locator("#offline")).to_contain_text("is kept, and will be sent")
    page.context.set_offline(False)
    expect(page.get_by_role("row", name="Total 320 130")).to_be_visible()
    report = eventually(lambda: night.ready()[0]["results"][0]["report"])
    assert len(report["hands"]) == 1


def test_the_meld_counter_keeps_its_cards_through_a_reload(browse):
    page = browse(size=PHONE)
    page.goto("/meld")
    page.get_by_label("spades", exact=True).check()
    for card in ("QS", "JD", "KS"):
        page.locator(f"#tap-{card}").click()
    # A pinochle and a royal marriage.
    expect(page.locator("#sum")).to_have_text("Meld 80")
    page.reload()
    expect(page.locator("#sum")).to_have_text("Meld 80")


def test_what_is_typed_before_the_scripts_arrive_outlasts_a_refresh(api, browse):
    desk, held = Desk(api, CLUB[:8], start=True), []
    # Unlike those of `browse`, this page lets the test type while it is still loading.
    page = browse(desk.director).context.new_page()
    page.route("**/site.js*", lambda route: held.append(route))
    page.goto(desk.path, wait_until="commit")
    page.locator("[data-score]").nth(1).fill("910")
    eventually(lambda: page.title() and held)[0].continue_()
    desk.report("s1r1m2", 900, 700)
    expect(page.get_by_role("button", name="Confirm table 2")).to_be_visible()
    assert in_boxes(page)[:2] == ["", "910"]
