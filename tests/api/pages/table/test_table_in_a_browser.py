import re

from playwright.sync_api import expect

from tests.support.pages.browsers import PHONE, check_page
from tests.support.servers import eventually, ok

FINGER = 44


def wait_for_turn(page):
    expect(page.get_by_text(re.compile("Your turn|Game over"))).to_be_visible()
    return page.locator(".prompt").inner_text()


def choose(page, control):
    """Click, and wait until the table has moved on."""
    # Until the control shows, the table may still be catching up with the others' moves.
    control.wait_for()
    before = page.locator("#table").get_attribute("data-next")
    control.click(position={"x": 15, "y": 15})
    expect(page.locator("#table")).not_to_have_attribute("data-next", before)


def hurry(page):
    """The table's pauses are for people."""
    page.add_init_script(
        "const wait = setTimeout;"
        "window.setTimeout = (then, ms, ...more) =>"
        " wait(then, document.querySelector(`[data-pause='${ms}']`) ? 0 : ms, ...more);"
    )


def check_cards_suit_a_finger(page):
    boxes = [card.bounding_box() for card in page.locator("#hand > li").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= FINGER
    assert max(box["y"] + box["height"] for box in boxes) <= PHONE["height"]


def test_a_hand_is_played_on_a_phone_through_a_reload_and_a_lost_connection(api, browse):
    page = browse(api.player("Ann Whitfield"), PHONE)
    hurry(page)
    page.goto("/play")
    page.get_by_text("Length, clock and table manners").click()
    page.get_by_label("Length").select_option("One hand")
    check_page(page, "play-phone")
    page.get_by_role("button", name="Start the game").click()

    # She outbids the bots, or is left with the bid as the dealer.
    if "bid" in wait_for_turn(page):
        check_page(page, "table-auction-phone")
        page.get_by_label("Your bid").select_option("2000")
        choose(page, page.get_by_role("button", name="Bid"))
    assert "trump" in wait_for_turn(page)
    choose(page, page.get_by_role("button", name="hearts"))

    assert "pass 4 cards back" in wait_for_turn(page)
    give = page.get_by_role("button", name="Pass these cards")
    expect(give).to_be_disabled()
    page.keyboard.press("Tab")
    for _ in range(4):
        page.keyboard.press("Space")
        page.keyboard.press("ArrowRight")
    expect(page.get_by_text("4 of 4 chosen")).to_be_visible()
    check_cards_suit_a_finger(page)
    check_page(page, "table-return-phone")
    choose(page, give)

    hand, legal = page.locator("#hand > li"), page.locator("#hand button")
    wait_for_turn(page)
    page.evaluate("""() => {
        const news = document.getElementById("news"), said = window.said = new Set();
        new MutationObserver(() => said.add(news.textContent.replace(/\\s+/g, " ")))
            .observe(news, { subtree: true, childList: true, characterData: true });
    }""")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(hand).to_have_count(11)
    wait_for_turn(page)
    said = " ".join(page.evaluate("[...said]"))
    for each in ("You led the", "West bot played the", "North bot played", "East bot played"):
        assert each in said
    assert "took the trick" in said
    check_page(page, "table-play-phone")

    before = page.locator(".felt").aria_snapshot()
    page.reload()
    assert page.locator(".felt").aria_snapshot() == before

    browse.expected += ["ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "ERR_NETWORK"]
    page.context.set_offline(True)
    legal.first.click(position={"x": 15, "y": 15})
    expect(page.locator("#offline")).to_contain_text("No connection")
    expect(hand).to_have_count(11)
    page.context.set_offline(False)
    expect(hand).to_have_count(10)
    expect(page.locator("#offline")).to_be_empty()

    # This time the move arrives, and it is the answer that is lost.
    wait_for_turn(page)
    page.route("**/move", lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/move")):
        choose(page, legal.first)
    eventually(lambda: page.evaluate("sending.size === 0"))
    wait_for_turn(page)
    expect(hand).to_have_count(9)
    expect(page.get_by_role("alert")).to_have_count(0)

    page.get_by_label("Your remark").fill("<b>Good luck</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("You: <b>Good luck</b>")
    expect(page.get_by_label("Your remark")).to_have_value("")

    while "Game over" not in wait_for_turn(page):
        choose(page, legal.first)
    expect(page.get_by_role("link", name="See hand 1 card by card")).to_be_visible()
    check_page(page, "table-over-phone")
    [game] = api.items("/v1/games")
    events = api.items(f"/v1/games/{game['id']}/events")
    assert sum(event["type"] == "card_played" for event in events) == 48


def test_a_friend_joins_by_the_link_and_twenty_cards_fit_their_phone(api, browse):
    host, friend = browse(api.admin), browse(size=PHONE)
    host.goto("/play")
    host.get_by_label("Your name").fill("Walter Okafor")
    host.get_by_label("Double-deck").check()
    host.get_by_label("Your partner").select_option("A friend")
    host.get_by_label("On your left").select_option("A friend")
    host.get_by_role("button", name="Start the game").click()
    check_page(host, "lobby")

    friend.goto(host.get_by_label("The invitation link").input_value())
    friend.get_by_label("Your name").fill("Margaret")
    check_page(friend, "lobby-phone")
    friend.get_by_role("button", name="Sit North").click()
    expect(host.locator("#seat-N")).to_contain_text("Margaret")
    host.get_by_role("button", name="Start now").click()

    expect(friend.locator("#hand > li")).to_have_count(20)
    check_cards_suit_a_finger(friend)
    check_page(friend, "table-twenty-phone")
    check_page(host, "table-twenty")
    host.goto("/games")
    expect(host.get_by_role("link", name="Administrator")).to_be_visible()
    check_page(host, "games")


def test_a_tap_counts_although_the_answer_to_the_last_one_is_still_on_its_way(api, browse):
    table = api.table(rules={"first_dealer": "host"}, dealer="W")
    page, unanswered = browse(table.players["N"]), []
    page.goto(f"/games/{table.id}")
    page.route("**/move", lambda route: unanswered.append(route.fetch(max_redirects=0)), times=1)
    choose(page, page.get_by_role("button", name="Bid"))
    for _ in "ESW":
        ok(table.send(table.acting(), {"type": "pass"}))
    choose(page, page.get_by_role("button", name="hearts"))
    assert (table.view()["trump"], len(unanswered)) == ("H", 1)
