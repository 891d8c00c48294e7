"""A club night in Chromium."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.pages.browsers import PHONE, check_page
from tests.support.pages.desk import CLUB, Desk
from tests.support.servers import ok


def keys(page, *figures):
    """Each is typed, and followed by Enter."""
    for figure in figures:
        page.keyboard.type(str(figure))
        page.keyboard.press("Enter")


def save(page, *typed):
    """The live part can show the scores before the page that follows saving has loaded."""
    with page.expect_navigation():
        keys(page, *typed, "")


def test_a_rotation_of_fourteen_from_roster_to_standings(api, browse):
    page = browse(api.player("Dora Director", director=True))
    page.goto("/")
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Name", exact=True).fill("Friday night")
    check_page(page, "new")
    page.keyboard.press("Enter")

    page.get_by_role("link", name="Paste or upload a list").click()
    page.get_by_label("Paste or type the names").fill("\n".join([*CLUB, "ann weber"]))
    page.get_by_role("button", name="Check it").click()
    expect(page.get_by_role("alert")).to_contain_text("Row 15")
    file = {
        "name": "club.csv",
        "mimeType": "text/csv",
        "buffer": "\r\n".join(CLUB).encode("cp1252"),
    }
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Check it again").click()
    expect(page.get_by_role("rowheader", name="José Muñoz")).to_be_visible()
    check_page(page, "roster")
    page.get_by_role("button", name="Enter 14 players").click()
    expect(page.get_by_text("14 players so far")).to_be_visible()
    check_page(page, "before")
    page.get_by_role("button", name="Start with 14 players").click()

    cards = {name: [] for name in CLUB}
    for number in range(1, 5):
        expect(page.get_by_role("heading", name=f"Round {number} of 4")).to_be_visible()
        expect(page.locator("[data-score]").first).to_be_focused()
        sides = [side.strip().split(" & ") for side in page.locator("label.side").all_inner_texts()]
        scores = [400 + 130 * ((number * place) % 7) + 10 * place for place in range(6)]
        if number == 1:
            save(page, *scores[:2], "", *scores[4:])
            expect(page.locator("#still-out")).to_have_text("Still out: table 2")
            check_page(page, "tables")
            save(page, *scores[2:4])
            scores[0], wrong = -250, scores[0]
        else:
            save(page, *scores)
        for side, score in zip(sides, scores, strict=True):
            for name in side:
                cards[name].append(score)
        if number == 2:
            expect(page.get_by_role("heading", name="Round 3 of 4")).to_be_visible()
            page.get_by_role("link", name="Results").click()
            page.get_by_role("link", name="Round 1", exact=True).click()
            check_page(page, "results")
            page.get_by_role("link", name="Correct Round 1, table 1").click()
            expect(page.locator("[data-score]").first).to_have_value(str(wrong))
            check_page(page, "match")
            expect(page.locator("[data-score]").first).to_be_focused()
            save(page, -250, "")

    expect(page.get_by_role("heading", name="All the scores are in")).to_be_visible()
    check_page(page, "after")
    # Whoever sat a round out scores their own average for it.
    totals = Counter({name: round(4 * sum(card) / len(card)) for name, card in cards.items()})
    home = page.url.partition("/desk")[0].removeprefix(api.url)
    assert {row["name"]: row["points"] for row in api.items(f"/v1{home}/standings")} == totals
    page.get_by_role("link", name="Final standings").click()
    winner, points = totals.most_common(1)[0]
    expect(page.locator("tbody tr").first).to_contain_text(winner)
    expect(page.locator("tbody tr").first).to_contain_text(f"{points:,}")


def test_typing_survives_what_comes_in_meanwhile(api, browse):
    desk = Desk(api, CLUB[:12], start=True, hands="")
    page = browse(desk.director, PHONE)
    page.goto(desk.path)
    boxes = page.locator("[data-score]")
    expect(boxes.first).to_be_focused()
    keys(page, 1510, 1620)
    page.keyboard.type("9")
    desk.report("s1r1m3", 1500, 700)
    expect(page.get_by_role("button", name="Confirm table 3")).to_be_visible()
    keys(page, "10", 1540)
    check_page(page, "tables-phone")
    page.get_by_role("button", name="Confirm table 3").click()
    expect(page.locator("#still-out")).to_have_text("Still out: tables 1, 2")
    assert [box.input_value() for box in boxes.all()] == ["1510", "1620", "910", "1540"]

    # Table 2 sends in other figures. The page shows them, and still they are not typed over.
    desk.report("s1r1m2", 900, 1540)
    expect(page.get_by_role("button", name="Confirm table 2")).to_be_visible()
    boxes.first.fill("1490")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("changed while you were typing")

    boxes.first.fill("1510")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Winner").first).to_be_focused()
    ok(api.send("PUT", f"{desk.v1}/matches/s1r1m2/result", json={"scores": [900, 1540]}))
    expect(page.get_by_role("alert").last).to_contain_text("(910 and 1540) was not saved")
    page.get_by_label("Winner").select_option("0")
    page.get_by_role("button", name="Save scores").click()
    expect(page.get_by_role("heading", name="Round 2 of 4")).to_be_visible()
    first, second = desk.match("s1r1m1"), desk.match("s1r1m2")
    assert (first["scores"], first["winner"], second["scores"]) == ([1510, 1620], 0, [900, 1540])


def test_the_other_pages_on_a_phone(api, browse):
    pairs = [" & ".join(CLUB[n : n + 2]) for n in range(0, 8, 2)]
    desk = Desk(api, pairs, format="round_robin", check_in="yes")
    page = browse(api.admin, PHONE)
    page.goto(f"{desk.path}/players")
    page.get_by_role("button", name=f"Check in {pairs[0]}").click()
    expect(page.get_by_role("heading", name="3 to check in")).to_be_visible()
    check_page(page, "players-phone")
    page.get_by_role("button", name="Check everybody in").click()
    page.get_by_role("link", name="Next: start").click()
    page.get_by_role("button", name="Start with 4 partnerships").click()
    page.get_by_role("link", name="Upload tally cards").click()
    page.get_by_label("Paste or type").fill("Name, Round 1\nAnn Weber, 910\nHal Brandt, 640")
    page.get_by_role("button", name="Check it").click()
    expect(page.get_by_role("button", name="Save 2 cards")).to_be_visible()
    check_page(page, "tally-phone")
    for path in ("more", "log", f"entrants/{desk.entrants()[pairs[0]]['id']}"):
        page.goto(f"{desk.path}/{path}")
        check_page(page, f"{path.partition('/')[0]}-phone")
    page.goto("/people?find=hal+brandt")
    page.get_by_role("button", name="Sign-in link").first.click()
    expect(page.get_by_role("heading", name="link for Hal Brandt")).to_be_visible()
    check_page(page, "people-phone")
    page.goto("/account")
    check_page(page, "account-phone")
