import html
import re
import zlib
from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect

from meldhall_api.pages.referee import record_links
from meldhall_api.pages.referee.audits import EXAMPLE
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record, write_record
from meldhall_service.audits import reviews
from tests.support.engine.hand_records import RENEGE, edited, played_records
from tests.support.pages.browsers import PHONE, check_page, visitor


def submit(client, text, rules="standard"):
    return client.post("/audits", data={"record": text, "rules": rules})


def said(reply):
    """The words on a page, with each card by its name."""
    named = re.sub(r'<span class="chip[^>]*aria-label="([^"]*)".*?</span>', r"\1", reply.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", named)).split())


def test_a_typed_hand_is_stepped_through_and_its_link_opens_at_the_same_card(browse):
    page = browse()
    page.goto("/audits")
    page.get_by_role("link", name="Fill in an example").click()
    box = page.locator("textarea")
    typed = box.input_value()
    box.fill(edited(typed, ("KD 9D JD AD", "KD 9D JD AX")))
    page.get_by_role("button", name="Audit this hand").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 10")
    selected = box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert selected == "N: KD 9D JD AX"
    check_page(page, "audit-form")

    box.fill(typed)
    page.get_by_role("button", name="Audit this hand").click()
    south, now = (
        page.get_by_role("group", name="South's hand"),
        page.locator(".commentary > :visible"),
    )
    expect(south.get_by_role("img")).to_have_count(12)
    page.get_by_role("button", name="Next card").click()
    expect(south.get_by_role("img")).to_have_count(11)
    page.keyboard.press("ArrowRight")
    expect(now).to_contain_text("West plays")
    page.keyboard.press("Shift+ArrowRight")
    expect(now).to_contain_text("South wins the trick")
    page.locator(".findings").get_by_role("link", name="Show trick 6").click()

    friend = browse(size=PHONE)
    friend.goto(page.locator("#share").input_value())
    for each in (page, friend):
        marked = each.locator(".baize span:has(> .wrong:visible, > .proof:visible) > svg")
        names = marked.evaluate_all("cards => cards.map(card => card.ariaLabel)")
        assert names == ["queen of diamonds", "nine of hearts"]
    check_page(friend, "audit-renege-phone")
    friend.keyboard.press("ArrowLeft")
    expect(friend.locator(".baize .tag:visible")).to_have_count(0)
    expect(friend).to_have_url(re.compile(r"\?step=23#replay$"))


def test_findings_are_in_words_and_the_record_can_be_corrected(api):
    client = visitor(api)
    reply = submit(client, "Event: <b>Friday</b>\n" + RENEGE)
    assert "South played nine of hearts to trick 6 while holding a diamond" in said(reply)
    assert "The sheet gives North\u2013South 340" in said(reply)
    assert "<b>Friday" not in reply.text
    assert "W: QC TS QH QH" in client.get(f"{reply.url.path}/edit").text
    assert 'data-now="48"' in client.get(reply.url.path, params={"step": 10**30}).text


def test_part_of_a_hand_is_audited_under_the_chosen_rules_and_not_called_clean(api):
    client, typed = visitor(api), "Trump: S\nN: KH 9S 9H\nHolds S: AH"
    assert "No fault in the cards that are known" in said(submit(client, typed))
    strict = said(submit(client, typed, "hayward"))
    assert "These rules ask for a higher card even when the trick has been trumped." in strict


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("\n\nTrump: S\nN: KH <i>", "Line 4:"),
        (edited(RENEGE, ("QC TS QH", "QC AS QH")), "That line reads: W: QC AS QH QH"),
        (RENEGE + "---\n" + RENEGE, "second hand"),
        ("Hayward rules, table 3\nTrump: S\nN: KH", "Write Rules: hayward"),
        ("Ducking is fine here\nTrump: S\nN: KH 9H\nHolds E: AH", "change the rules?"),
        (" ", "Type or paste"),
        ("#" * 20_001, "too long"),
        ("Trump: S\nN: KH\nPass: " + "?? " * 3000, "too long"),
    ],
    ids=range(8),
)
def test_a_refused_record_says_why_and_is_kept(api, typed, reason):
    reply = submit(visitor(api), typed)
    assert reply.status_code == 422
    assert reason in said(reply)
    assert f">\n{typed}</textarea>" in html.unescape(reply.text)


def test_a_link_that_is_damaged_or_unpacks_to_too_much_is_refused(api):
    client, packed = visitor(api), record_links.pack(read_record(RENEGE))
    padded = urlsafe_b64encode(zlib.compress((RENEGE + "\n" * 10**6).encode())).decode()
    assert client.get(f"/audits/{packed}").status_code == 200
    for bad in (packed[:-3], packed[:40] + packed[41:], "é", padded):
        assert "cut short" in client.get(f"/audits/{bad}").text


@pytest.mark.parametrize("preset", PRESETS)
def test_every_kind_of_hand_in_every_preset_is_shown(api, preset):
    client = visitor(api)
    kinds = {
        (
            bool(each.tricks),
            bool(each.call),
            bool(each.trump),
            each.go_set,
            bool(each.misdeal),
        ): each
        for each in played_records(preset)
    }
    for record in kinds.values():
        reply = submit(client, write_record(record))
        cards = sum(len(trick.cards) for trick in record.tricks)
        assert len(re.findall(r'class="from-[NESW]"', reply.text)) == cards
        assert reply.status_code == 200


def test_a_hand_played_here_is_shown_to_anybody_once_it_is_over_and_to_nobody_before(api):
    table = api.table(rules={"hands": 2})
    table.play_until(lambda view: view["hand_number"] == 2)
    player, path = visitor(api, table.players["N"]), f"/games/{table.id}/hands"
    for client in (visitor(api), player, visitor(api, "admin")):
        over, live = client.get(f"{path}/1"), client.get(f"{path}/2")
        assert "No fault found" in over.text
        assert ("Dispute this hand" in over.text) == (client is player)
        assert (live.status_code, "cards.svg" in live.text) == (409, False)
    assert player.get(f"{path}/3").status_code == 404


def test_the_solver_says_whether_the_renege_mattered_and_marks_what_was_given_away(
    api, browse, monkeypatch
):
    monkeypatch.setattr(reviews, "BUDGET", 20_000)
    review = api.send("POST", "/v1/audits?solve=true", content=EXAMPLE).json()["review"]
    slips = [play for play in review["plays"] if play["gave_away"]]
    page = browse()
    page.goto(f"/audits/{record_links.pack(read_record(EXAMPLE))}")
    page.get_by_role("link", name="Did the renege matter?").click()
    expect(page.get_by_text(review["reneges"][0]["text"])).to_be_visible()
    assert slips
    expect(page.get_by_role("region", name="The tricks").get_by_text("Gave")).to_have_count(
        len(slips)
    )
    page.get_by_role("button", name="Next card").click()
    expect(page.get_by_label("A link to this card")).to_have_value(re.compile("solve=yes&step=1#"))
    check_page(page, "audit-solved")
