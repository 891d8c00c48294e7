import time

from playwright.sync_api import expect

from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.pages.desk import CLUB, Desk, said
from tests.support.spreadsheets import workbook

HEADINGS = ["Eve", "Up A", "Up B", "Down A", "Down B", "Left on", "Hall"]
GAMES = [
    ["3/15/2024", "Bill Vance", "Ivy Jones", "Kit Long", "Lou Marsh", 900, "Elks"],
    ["3/22/2024", "Kit Long", "Ivy Jones", "William Vance", "Lou Marsh", 1210, "Elks"],
    ["3/22/2024", "Kit Long", "Lou Marsh", "Ivy Jones", "Mo Nash", 300, "Away"],
]


def choose(page, **sheets):
    file = {"name": "club.xlsx", "mimeType": "application/zip", "buffer": workbook(**sheets)}
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Check it").click()


def test_a_workbook_with_strange_headings_is_imported_by_naming_its_columns(api, browse):
    page = browse(api.player("Dora Director", director=True), PHONE)
    page.goto("/ratings")
    page.get_by_role("link", name="Import past results").click()
    choose(page, Dues=[["Who", "Owes"], ["Kit", 5]], Games=[HEADINGS, *GAMES])
    page.get_by_role("radio", name="Games").check()
    page.get_by_role("button", name="Go on").click()
    roles = ("Date", "Winners", "Winners partner", "Losers", "Losers partner", "Losers score")
    for heading, role in zip(HEADINGS, roles, strict=False):
        page.get_by_label(f"Column {heading}", exact=True).select_option(label=role)
    check_page(page, "import-columns-phone")
    page.get_by_role("button", name="Go on").click()
    page.get_by_role("radio", name="Bill Vance", exact=True).check()
    page.get_by_text("More choices").click()
    page.get_by_label("Read only the rows where").select_option(label="Hall")
    page.get_by_label("says", exact=True).fill("elks")
    check_page(page, "import-names-phone")
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_text("Kit Long & Ivy Jones beat Bill Vance & Lou Marsh")).to_be_visible()
    page.set_viewport_size({"width": 1100, "height": 800})
    check_page(page, "import-ready")
    page.get_by_role("button", name="Add 2 games").click()
    expect(page.get_by_text("2 games added")).to_be_visible()
    board = {each["names"][0]: each["games"] for each in api.items("/v1/ratings/players")}
    assert board == dict.fromkeys(["Bill Vance", "Ivy Jones", "Kit Long", "Lou Marsh"], 2)

    page.get_by_role("link", name="Import past results").click()
    choose(page, Dues=[["Who", "Owes"]], Games=[HEADINGS, *GAMES, ["4/15/2024", *GAMES[1][1:]]])
    expect(page.get_by_role("button", name="Add 1 game")).to_be_visible()


def test_an_imported_game_keeps_its_date_west_of_greenwich(api, monkeypatch):
    sheet = "Date,Winners,Losers\n2024-03-15,Ann & Bob,Cy & Di"
    added = api.send("POST", "/v1/ratings/pools/people/results", content=sheet).json()
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CST6")
        time.tzset()
        page = visitor(api, None).get(f"/players/{added['new_players'][0]['id']}")
    time.tzset()
    assert "15 Mar 2024" in page.text


def test_only_what_was_shown_is_imported_and_a_bad_choice_loses_nothing(api):
    desk = Desk(api)
    preview = desk.post("/roster", text="Ann Weber\nBob Keller\nCara Olsen")
    mistyped = desk.send(preview, "/roster", "shown", skip="two")
    assert "'two' is not a row" in said(mistyped)
    changed = desk.send(mistyped, "/roster", "shown", skip="2")
    assert ("Look over" in said(changed), desk.entrants()) == (True, {})
    assert "Entered 2 players" in said(desk.send(changed, "/roster", "shown"))
    assert list(desk.entrants()) == ["Ann Weber", "Cara Olsen"]


def test_the_tally_page_asks_about_a_slip(api):
    pairs = [" & ".join(CLUB[n : n + 2]) for n in (0, 2)]
    desk = Desk(api, pairs, start=True, format="round_robin")
    preview = desk.post("/tally", text="Name,Round 1\nAnn Weber,4100\nDan Novak,640")
    asked = desk.send(preview, "/tally", "import")
    assert ("very unusual" in said(asked), desk.match("s1r1m1")["scores"]) == (True, None)
    assert "Saved 2 cards" in said(desk.send(asked, "/tally", "import", sure="yes"))
    assert sorted(desk.match("s1r1m1")["scores"]) == [640, 4100]
