from msgspec.structs import replace
from playwright.sync_api import expect

from meldhall_api.drawings.decision import decisions_page
from meldhall_engine.decisions.display import ShownDecision
from meldhall_engine.moves import Play
from tests.support.engine.hand_records import dealt_hand


def test_a_saved_page_steps_through_a_hand_and_opens_the_other_hands_on_request(browse):
    hand = replace(dealt_hand(), names={"Ann": "<i>Ann</i>"})
    page = browse(None)
    page.set_content(decisions_page("<u>Worst</u>", [ShownDecision(hand, 13, other=Play("TC"))]))
    step = page.locator(".step:visible")
    expect(page.locator("h1")).to_have_text("<u>Worst</u>")
    expect(step).to_contain_text("North (<i>Ann</i>) plays JC, where expert plays TC.")
    expect(step.locator("b.chosen")).to_have_text("J♣")
    expect(step.locator("b.other")).to_have_text("10♣")
    # North's eleven cards, and the two on the trick.
    expect(step.locator("b:visible")).to_have_count(13)
    page.get_by_label("Show what North could not see").check()
    expect(step.locator("b:visible")).to_have_count(44)
    step.get_by_text("Next").click()
    expect(step).to_contain_text("Move 15 of 55: East plays AC.")
    page.keyboard.press("ArrowRight")
    expect(step).to_contain_text("Move 16 of 55: West leads TS.")
    step.get_by_text("Deal", exact=True).click()
    expect(step).to_contain_text("Move 1 of 55: South bids 250.")
    step.get_by_text("Decision").click()
    expect(step).to_contain_text("Move 14 of 55")


def test_a_long_name_and_the_buttons_stay_on_one_line_on_a_phone(browse):
    hand = replace(dealt_hand(), names={"Ann": "Ann Christopher"})
    page = browse(None)
    page.set_viewport_size({"width": 320, "height": 740})
    page.set_content(decisions_page("Worst", [ShownDecision(hand, 13)]))
    name = page.locator(".step:visible th", has_text="North (Ann Christopher)")
    lines = """(cell) => {
        const text = document.createRange();
        text.selectNodeContents(cell);
        return text.getClientRects().length;
    }"""
    assert name.evaluate(lines) == 1
    assert page.locator(".step:visible").get_by_text("Decision").evaluate(lines) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
