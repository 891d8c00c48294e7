from playwright.sync_api import expect

from meldhall_api.pages.referee import record_links
from meldhall_engine.records import read_record
from tests.support.api.knockouts import Cup
from tests.support.engine.hand_records import RENEGE
from tests.support.pages.browsers import PHONE, check_page


def tap(page, cards):
    for card in cards.split():
        page.locator(f'[data-card="{card}"]').click()


def press(page, *names):
    for name in names:
        page.locator(".picker").get_by_role("button", name=name, exact=True).click()


def test_a_hand_is_tapped_in_on_a_phone_and_gets_its_renege_as_soon_as_it_is_proved(browse):
    page, tricks = browse(size=PHONE), read_record(RENEGE).tricks
    page.goto("/audits")
    verdict, cards = page.locator(".verdict"), [c for trick in tricks for c in trick.cards]
    check_page(page, "picker-empty")
    press(page, "clubs", "South")
    tap(page, " ".join(cards[:27]))
    expect(page.locator('[data-card="AH"]')).to_be_disabled()
    expect(page.locator(".prompt")).to_contain_text("Trick 7: South played")
    expect(verdict).to_have_attribute("aria-busy", "false")
    expect(verdict).to_contain_text("No fault in the cards that are known")

    tap(page, cards[27])
    expect(verdict).to_contain_text("to trick 6 while holding a trump")
    expect(verdict.get_by_text("Renege")).to_be_in_viewport()
    expect(page.locator(".prompt")).to_be_in_viewport()
    check_page(page, "picker-renege")
    tap(page, " ".join(cards[28:]))
    page.get_by_text("The bid, meld and score").click()
    page.get_by_label("The bid", exact=True).fill("250")
    expect(verdict).to_contain_text("South 290")

    made = read_record(page.locator("textarea").input_value())
    assert [(t.leader, t.cards) for t in made.tricks] == [(t.leader, t.cards) for t in tricks]
    page.get_by_role("button", name="Audit this hand").click()
    expect(page.locator(".findings")).to_contain_text("1 fault found")
    page.get_by_role("link", name="Correct the record").click()
    expect(page.locator(".prompt")).to_contain_text("That is the whole hand")


def test_cards_can_be_forgotten_changed_or_still_held_and_the_lead_follows_the_winner(browse):
    page = browse(size=PHONE)
    page.goto("/audits")
    box = page.locator("textarea")
    press(page, "spades", "Skip trick", "North")
    tap(page, "KH ?C 9H QH JD")
    expect(box).to_have_value("Trump: S\n2. N: KH ?C 9H QH\n3. N: JD\n")
    press(page, "Trick 2, West: queen of hearts")
    tap(page, "AH ??")
    expect(box).to_have_value("Trump: S\n2. N: KH ?C 9H AH\n3. W: JD ??\n")
    press(page, "Undo", "Still in hand", "East")
    tap(page, "JH")
    expect(box).to_have_value("Trump: S\n2. N: KH ?C 9H AH\n3. W: JD\nHolds E: JH\n")
    expect(page.locator(".verdict")).to_contain_text("East played a club to trick 2")
    check_page(page, "picker-held")


def test_a_lead_that_a_change_leaves_open_is_asked_for_and_a_reload_loses_nothing(browse):
    page = browse(size=PHONE)
    page.goto("/audits")
    box, prompt = page.locator("textarea"), page.locator(".prompt")
    page.get_by_role("combobox", name="Rules").select_option("hayward")
    press(page, "hearts", "East")
    tap(page, "AS 9S KS JS TD AD 9D JD KC")
    press(page, "Trick 1, South: nine of spades", "Forgot it")
    expect(prompt).to_contain_text("Who led trick 2?")
    press(page, "East")
    expect(prompt).to_contain_text("Trick 3: West played")

    page.wait_for_function("() => history.state?.picked.record.includes('?? KS JS\\n2. E')")
    page.reload()
    expect(box).to_have_value("Trump: H\n1. E: AS ?? KS JS\n2. E: TD AD 9D JD\n3. S: KC\n")
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("hayward")
    expect(prompt).to_contain_text("Trick 3: West played")


def test_a_hand_is_tapped_into_a_dispute_and_outlasts_a_refresh_of_its_page(api, browse):
    cup = Cup(api, 4, play="cards", rules={"hands": 4})
    cup.enter("s1r1m1", 1010, 980)
    page = browse(cup.seats("s1r1m1")["E"], PHONE)
    page.goto(f"{cup.path.removeprefix('/v1')}/matches/s1r1m1/dispute")
    page.get_by_label("What went wrong?").fill("South did not follow.")
    page.get_by_text("Tap in the hand").click()
    press(page, "spades", "East")
    tap(page, "AH 9C KH 9H AH JH")
    expect(page.locator(".verdict")).to_contain_text("South played")
    check_page(page, "picker-dispute")
    page.get_by_role("button", name="File the dispute").click()
    expect(page.locator("#records")).to_contain_text("1 fault found")

    page.get_by_text("Tap in another hand").click()
    press(page, "hearts", "West")
    tap(page, "AD")
    cup.api.send("POST", f"{cup.path}/matches/s1r1m1/records", content="Trump: S\nN: AS")
    expect(page.locator("#records .record-head")).to_have_count(2)
    tap(page, "9D")
    expect(page.locator(".prompt")).to_contain_text("Trick 1: East played")
    expect(page.locator("textarea.record")).to_have_value("Trump: H\n1. W: AD 9D\n")


def test_the_rules_menu_still_counts_when_a_record_is_corrected(browse):
    page, record = browse(), read_record("Trump: S\n1. N: KH 9S 9H\nHolds S: AH")
    page.goto(f"/audits/{record_links.pack(record)}")
    check_page(page, "audit-part")
    page.get_by_role("link", name="Correct the record").click()
    page.get_by_role("combobox", name="Rules").select_option("hayward")
    expect(page.locator(".verdict")).to_contain_text("Renege")
    check_page(page, "picker-laptop")
    page.get_by_role("button", name="Audit this hand").click()
    expect(page.locator(".findings")).to_contain_text("1 fault found")
    page.get_by_role("link", name="Correct the record").click()
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("hayward")
