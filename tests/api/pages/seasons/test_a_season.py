"""Three weeks of a season in Chromium, to its playoff and newsletter, against sums by hand."""

from playwright.sync_api import expect

from tests.support.pages.browsers import LAPTOP, PHONE, check_page

OLD_SHEET = "Name,Week 0,Total\nAnn Weber,2000,2000\nBill Vance,2600,2600\nEdna Schultz,3000,3000"
# By Ann's partner, her side's score and the other's. Four players partner each other once a night.
WEEKS = [
    {"Vance": (900, 600), "Olsen": (700, 800), "Novak": (650, 750)},
    {"Vance": (500, 1000), "Olsen": (850, 650), "Novak": (900, 600)},
    {"Vance": (800, 700), "Olsen": (600, 900), "Novak": (700, 800)},
]


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def look(page, name):
    for size, suffix in ((PHONE, "phone"), (LAPTOP, "desk")):
        page.set_viewport_size(size)
        check_page(page, f"season-{name}-{suffix}")


def type_scores(page, by_partner):
    """Fill in the one table on the page, and give the surname of Ann's partner there."""
    expect(page.locator("label.side")).to_have_count(2)
    ours = page.locator("label.side", has_text="Ann Weber")
    partner = next(name for name in by_partner if name in ours.inner_text())
    theirs = page.locator("label.side", has_not_text="Ann Weber")
    for side, score in zip((ours, theirs), by_partner[partner], strict=True):
        side.get_by_role("textbox").fill(str(score))
    return partner


def play(page, week):
    """Give the round in which Ann had each partner."""
    press(page, "Start with 4 players")
    rounds = {}
    for number in (1, 2, 3):
        expect(page.get_by_role("heading", name=f"Round {number} of 3")).to_be_visible()
        rounds[type_scores(page, week)] = number
        with page.expect_navigation():
            press(page, "Save scores")
    expect(page.get_by_role("heading", name="All the scores are in")).to_be_visible()
    return rounds


def run_again(page, night, away=(), here=()):
    page.goto("/")
    page.get_by_role("listitem").filter(has_text=night).get_by_text("Run this again").click()
    press(page, "Create it")
    for name in away:
        page.get_by_label(name).uncheck()
    for name in here:
        page.get_by_label(name).check()
    press(page, "Enter those ticked (4)")


def expect_grid(page, *rows):
    page.goto("/")
    follow(page, "Winter league")
    expect(page.locator(".season-grid tbody tr")).to_have_text(list(rows), use_inner_text=True)


def test_three_weeks_with_a_merge_and_a_late_correction_lead_to_the_playoff(api, browse):
    page = browse(api.player("Dora Director", director=True))
    page.goto("/")
    follow(page, "Seasons")
    follow(page, "New season")
    page.get_by_label("Name", exact=True).fill("Winter league")
    page.get_by_label("Count only the best").fill("3")
    page.get_by_label("Nights needed for a rank").fill("2")
    look(page, "new")
    press(page, "Create the season")

    follow(page, "Import the old spreadsheet")
    page.get_by_label("Paste the grid").fill(OLD_SHEET)
    press(page, "Check it")
    look(page, "import")
    press(page, "Add 1 night")

    follow(page, "New night")
    page.get_by_label("Name", exact=True).fill("Week 1")
    page.locator("[name=rounds]").fill("3")
    press(page, "Create the tournament")
    first_desk = page.url
    follow(page, "Paste or upload a list")
    page.get_by_label("Paste or type the names").fill(
        "Ann Weber\nBill Vance\nCara Olsen\nDan Novak"
    )
    press(page, "Check it")
    press(page, "Enter 4 players")
    first_rounds = play(page, WEEKS[0])

    double = api.player("William Vance")
    run_again(page, "Week 1", away=["Bill Vance"], here=["William Vance"])
    play(page, WEEKS[1])
    run_again(page, "Week 2")
    third_desk = page.url
    play(page, WEEKS[2])
    expect_grid(
        page,
        "1 Dan Novak 6,900 3 2,050 2,550 2,300",
        "2 Ann Weber 6,600 4 2,000 2,250 2,250 2,100",
        "2 Cara Olsen 6,600 3 2,050 2,450 2,100",
        "4 Bill Vance 5,050 2 2,600 2,450",
        "5 William Vance 4,250 2 1,750 2,500",
        "\u2013 Edna Schultz 3,000 1 of 2 3,000",
    )

    page.goto("/members")
    press(page, "One person", "link")
    press(page, "Merge")
    expect(page.get_by_role("button", name="Undo the merge")).to_be_visible()
    (vance,) = (each["name"] for each in api.items("/v1/players") if "Vance" in each["name"])

    page.goto(first_desk)
    follow(page, "Correct a score")
    follow(page, f"Round {first_rounds['Vance']}")
    press(page, "Correct", "link")
    type_scores(page, {"Vance": (600, 1000)})
    press(page, "Save the correction")
    expect(page.get_by_role("status").last).not_to_be_empty()
    expect_grid(
        page,
        "1 Dan Novak 7,300 3 2,450 2,550 2,300",
        f"2 {vance} 7,250 4 2,600 2,150 1,750 2,500",
        "3 Cara Olsen 7,000 3 2,450 2,450 2,100",
        "4 Ann Weber 6,350 4 2,000 1,950 2,250 2,100",
        "\u2013 Edna Schultz 3,000 1 of 2 3,000",
    )
    expect(page.locator(".season-grid s")).to_have_text(["1,750", "1,950"])
    look(page, "grid")
    with page.expect_download() as download:
        follow(page, "Download for a spreadsheet")
    assert "1,Dan Novak,7300,3,,2450,2550,2300" in download.value.path().read_text("utf-8-sig")
    follow(page, "Nights")
    look(page, "nights")

    page.goto(f"/players/{double.id}")
    expect(page.get_by_text("2nd of 4, with 7,250 points after 4 nights.")).to_be_visible()
    best = page.get_by_role("region", name="Best games").locator("tbody strong")
    expect(best).to_have_text(["900", "800", "800", "800", "750"])
    partners = page.get_by_role("region", name="Partners", exact=True).locator("tbody tr")
    together = ["Dan Novak 3 2 783", "Cara Olsen 3 2 717", "Ann Weber 3 1 633"]
    expect(partners).to_have_text(together, use_inner_text=True)
    look(page, "member")

    page.goto(third_desk)
    follow(page, "Newsletter")
    paragraph = page.get_by_label("Paragraph to paste").input_value()
    leaders = f"1st, Dan Novak (7,300); 2nd, {vance} (7,250); 3rd, Cara Olsen (7,000)."
    assert f"Winter league, after 4 nights: {leaders}" in paragraph

    follow(page, "Season")
    follow(page, "Playoff")
    look(page, "playoff")
    press(page, "Seed the playoff")
    press(page, "Start with 2 partnerships")
    sides = ["Dan Novak & Ann Weber", f"{vance} & Cara Olsen"]
    expect(page.locator("label.side > span")).to_have_text(sides)
    type_scores(page, {"Novak": (700, 950)})
    press(page, "Save scores")
    follow(page, "Newsletter")
    paragraph = page.get_by_label("Paragraph to paste").input_value()
    assert paragraph.startswith("Winter league playoff")
    assert f"1st, {sides[1]}" in paragraph
