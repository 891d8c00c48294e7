"""A phone on its side, large text, and a bracket on paper."""

import pytest
from playwright.sync_api import expect

from tests.support.api.card_nights import Night
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import PHONE, check_page
from tests.support.pages.text import home_of

SIDEWAYS = {"width": 740, "height": 340}
# Pairs of pieces of text that are drawn over each other.
OVERLAPS = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const boxes = [], range = document.createRange();
    while (walker.nextNode()) {
        const text = walker.currentNode.data.trim();
        range.selectNodeContents(walker.currentNode);
        if (text) for (const box of range.getClientRects()) boxes.push({ text, box });
    }
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 2;
    return boxes.flatMap((a, n) =>
        boxes.slice(n + 1).filter((b) => meet(a.box, b.box)).map((b) => [a.text, b.text]));
}"""


@pytest.mark.parametrize(
    ("preset", "phases"), [("standard", ["trump", "return", "play"]), ("double-deck", ["auction"])]
)
def test_on_its_side_a_phone_shows_the_whole_hand_and_every_choice(api, browse, preset, phases):
    table = api.table(rules=preset, clock={"move_seconds": 600})
    for phase in phases:
        view = table.play_until(lambda view, phase=phase: view["phase"] == phase)
        page = browse(table.players[view["seat"]], SIDEWAYS)
        page.goto(f"/games/{table.id}")
        # Above it is the notice that the test's token has this seat too.
        page.evaluate("document.querySelector('.felt').scrollIntoView()")
        for each in page.locator("#hand .card, #move button, #news, .scoreboard").all():
            expect(each).to_be_in_viewport(ratio=0.95)
    check_page(page, f"sideways-{preset}")


def test_large_text_does_not_overlap_on_my_table(api, browse):
    night = Night(api, 4, rounds=2, round_seconds=1800)
    night.enter(night.ready()[0], 1210, -640)
    (match,) = night.ready()
    player = night.player_in(match, 0)
    hands = [{"bidder": 1, "bid": 1500, "meld": [1040, 160], "tricks": [130, 120]}]
    night.do("PUT", f"matches/{match['id']}/result", {"hands": hands}, player)
    page = browse(player, PHONE)
    page.goto(f"{home_of(night)}/me")
    page.evaluate("document.documentElement.style.fontSize = '225%'")
    check_page(page, "large-text")
    assert page.evaluate(OVERLAPS) == []


def test_a_bracket_is_turned_on_the_page_since_older_safari_cannot_turn_the_page(api, browse):
    page = browse(size={"width": 700, "height": 960})
    page.goto(f"{home_of(Cup(api, 8, play='cards'))}/print/bracket")
    page.emulate_media(media="print")
    check_page(page, "bracket-upright")
    drawing = page.locator(".bracket-part svg").bounding_box()
    assert drawing["height"] > 900 > 700 > drawing["x"] + drawing["width"]
    page.set_viewport_size({"width": 960, "height": 700})
    assert page.locator(".bracket-part svg").bounding_box()["width"] > 900
