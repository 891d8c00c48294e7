from playwright.sync_api import expect

from tests.support.api.disputed_nights import MATCH, Disputed
from tests.support.pages.browsers import PHONE, check_page
from tests.support.servers import ok


def test_a_figure_is_agreed_ruled_on_appealed_and_corrected_in_the_pages(api, browse):
    night = Disputed(api, 4, "single_elimination", name="Autumn cup")
    home = night.path.removeprefix("/v1")
    ok(night.give(1010, 850))
    ok(night.give(900, 800, match="s1r1m2"))
    dispute = night.dispute().removeprefix("/v1")
    north, east, judge = browse(night.north, PHONE), browse(night.east, PHONE), browse("admin")
    judge.goto(f"{home}/desk")
    expect(judge.locator(".game")).to_contain_text("a dispute in round 1, table 1")
    check_page(judge, "desk-held")

    north.goto(dispute)
    expect(north.get_by_role("link", name="Autumn cup")).to_be_visible()
    north.get_by_text("Offer another score").click()
    north.locator("[name=score0]").fill("910")
    north.locator("[name=score1]").fill("850")
    north.get_by_role("button", name="Offer this score").click()
    expect(north.locator("#game")).to_contain_text("would make it 910 to 850")
    east.goto(dispute)
    check_page(east, "dispute-offer-phone")
    east.get_by_role("button", name="Agree to 910 to 850").click()
    expect(east.locator("#game")).to_contain_text("was 1,010 to 850 when it was disputed")

    judge.goto(dispute)
    judge.get_by_label("Change the score").check()
    judge.locator("[name=points_NS]").fill("-20")
    judge.get_by_label("Your reason").fill("A marriage was counted twice as well.")
    judge.get_by_role("button", name="Make the ruling").click()
    expect(judge.locator("#messages")).to_contain_text("and is now 910 to 850")
    api.post(f"/v1{dispute}/replies", {"text": "We have settled it."}, night.north)
    expect(judge.locator("#history")).to_contain_text("We have settled it.")
    expect(judge.get_by_label("Your reason")).to_have_value("A marriage was counted twice as well.")
    check_page(judge, "dispute-figure-changed")
    judge.get_by_role("button", name="Add my ruling to 910 to 850").click()
    expect(judge.locator("#game .ledger")).to_contain_text("As played 910 to 850.")
    assert night.total == [890, 850]

    night.appeal(f"/v1{dispute}")
    expect(judge.locator("#standing")).to_contain_text("Director has until")
    expect(judge.get_by_role("button", name="Name this referee")).to_be_visible()
    north.get_by_role("button", name="Withdraw the appeal").click()
    expect(north.locator("#history")).to_contain_text("withdrew it")

    judge.goto(f"{home}/desk/matches/{MATCH}")
    judge.locator("[data-score]").first.fill("890")
    judge.locator("[data-score]").last.fill("860")
    judge.get_by_role("button", name="Save the correction").click()
    expect(judge.locator("#messages")).to_contain_text("Does it include the ruling?")
    check_page(judge, "desk-ruled-total")
    judge.get_by_role("button", name="It includes the ruling").click()
    expect(judge.locator("#just-saved")).to_contain_text("As played 910 to 860.")
    check_page(judge, "desk-just-saved")
    judge.goto(f"{home}/desk/log")
    expect(judge.locator(".log")).to_contain_text(
        "was corrected to Player 1 & Player 2 890, Player 7 & Player 8 860 (910 to 860 as played)."
        " It was 890 to 850."
    )
