import re

from playwright.sync_api import expect

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import PHONE, check_page
from tests.support.pages.text import home_of


def test_a_table_keeps_its_score_on_two_phones(api, browse):
    night = Night(api, 5, rules={"hands": 1}, rounds=2)
    (match,) = night.ready()
    we, they = (browse(night.player_in(match, side), PHONE) for side in (0, 1))
    for phone in (they, we):
        phone.goto(f"{home_of(night)}/me")
    we.get_by_role("link", name="Score hand 1").click()
    we.get_by_role("button", name="Count the meld").click()
    we.get_by_label("hearts", exact=True).check()
    # Quicker than the server can answer.
    we.evaluate("for (const c of ['AH', 'TH', 'KH', 'QH', 'JH']) htmx.find(`#tap-${c}`).click()")
    we.get_by_role("button", name="Add to We").click()
    expect(we.locator("[name=meld0]")).to_have_value("150")
    we.get_by_role("button", name="Count the meld").click()
    we.get_by_role("button", name="nine of hearts").click()
    expect(we.locator("#sum")).to_have_text("Meld 10")
    check_page(we, "meld-counter")
    we.get_by_role("button", name="Add to We").click()
    expect(we.locator("[name=meld0]")).to_have_value("160")
    we.get_by_role("radio", name="We").check()
    for name, figure in {"bid": "250", "meld1": "40", "tricks1": "90"}.items():
        we.locator(f"[name={name}]").fill(figure)
    check_page(we, "hand")
    we.get_by_role("button", name="Save hand 1").click()

    expect(they.get_by_role("row", name="Total 130 320")).to_be_visible()
    check_page(they, "my-table")
    they.get_by_role("button", name="Yes, that is right").click()
    expect(we.get_by_text("320 to 130")).to_be_visible()
    for name in ("", "/seating", f"/matches/{match['id']}"):
        we.goto(home_of(night) + name)
        check_page(we, f"hall{name.replace('/', '-')}")


def test_the_projector_turns_its_pages_until_everybody_has_been_shown(api, browse):
    stage = {"format": "swiss", "round_seconds": 1800}
    path, _ = api.tournament([["house:steady"] * 2] * 40, stages=[stage], play="cards")
    api.post(f"{path}/start")
    screen = browse(size={"width": 1024, "height": 768})
    screen.clock.install()
    screen.goto(f"{path.removeprefix('/v1')}/projector?show=tables")
    expect(screen.get_by_role("timer")).to_have_text(re.compile(r"(29|30):\d\d"))
    check_page(screen, "projector")
    assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
    pages, shown = int(screen.locator(".turning").inner_text().split()[-1]), set()
    for _ in range(pages):
        shown.update(
            screen.locator(".number").evaluate_all(
                """all => all.filter(each => {
                    const box = each.getBoundingClientRect();
                    return box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
                }).map(each => each.textContent)"""
            )
        )
        screen.clock.fast_forward(10_000)
    assert (pages > 1, len(shown)) == (True, 20)


def test_printouts_take_the_same_pages_on_letter_and_a4(api, browse):
    stages = [{"format": "rotation", "rounds": 6, "advance": 8}, {}]
    night = Night(api, 16, stages=stages)
    page = browse(night.director)

    def pages_of(name):
        check_page(page, f"print-{name}")
        pdfs = (page.pdf(format=size, prefer_css_page_size=True) for size in ("Letter", "A4"))
        return {len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs}

    for name, pages in {"seating": 1, "score-sheets": 2, "tally-cards": 3}.items():
        page.goto(f"{home_of(night)}/print/{name}")
        assert pages_of(name) == {pages}, name
    page.goto(f"{home_of(night)}/print/cards")
    page.get_by_role("button", name="Make 16 cards").click()
    expect(page.locator(".qr")).to_have_count(16)
    assert pages_of("cards") == {2}
    night.play_out()
    page.goto(f"{home_of(night)}/print/bracket?ink=black")
    assert pages_of("bracket") == {1}
