"""The guides' first tasks, done in Chromium. `make pictures` keeps the README's pictures."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.support.pages.browsers import PHONE
from tests.support.pages.desk import CLUB
from tests.support.paths import ROOT

DOCS = ROOT / "docs"
SMALL_LAPTOP = {"width": 1100, "height": 750}


def follower(page, guide):
    """Return a function that clicks links and buttons, each of which the guide must name."""
    text = " ".join((DOCS / "guides" / f"{guide}.md").read_text().split())

    def press(*names):
        for name in names:
            assert f"**{name}**" in text
            control = page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name))
            control.or_(page.locator("summary", has_text=name)).first.click()

    return press


def take_picture(page, name):
    if folder := os.environ.get("PICTURES"):
        page.screenshot(path=Path(folder) / f"{name}.png")


def type_scores(page, *scores):
    expect(page.locator("[data-score]").first).to_be_focused()
    for box, score in zip(page.locator("[data-score]").all(), scores, strict=True):
        box.fill(str(score))


def test_a_first_night_goes_as_the_director_player_and_referee_are_told(api, browse):
    desk = browse(api.player("Dora Lang", director=True), SMALL_LAPTOP)
    direct = follower(desk, "director")
    desk.goto("/")
    direct("New tournament")
    desk.get_by_label("Name", exact=True).fill("Friday night")
    direct("Create the tournament", "Paste or upload a list")
    desk.get_by_label("Paste or type the names").fill("\n".join(CLUB[:12]))
    direct("Check it", "Enter 12 players", "Start with 12 players")
    expect(desk.get_by_role("heading", name="Round 1 of 4")).to_be_visible()
    home = desk.url.partition("/desk")[0].removeprefix(api.url)

    def phone_at_table_one(side):
        player = api.get(f"/v1{home}/matches/s1r1m1")["results"][0]["players"][side][0]
        token = api.post(f"/v1/players/{player}/tokens")["token"]
        phone = browse(api.admin._replace(id=player, token=token), PHONE)
        phone.goto(home)
        press = follower(phone, "player")
        press("My table")
        return phone, press

    # North sends in the totals, and East disputes them with the hand that the manual audits.
    north, north_presses = phone_at_table_one(0)
    north_presses("Just give the totals")
    north.locator("[name=total0]").fill("1010")
    north.locator("[name=total1]").fill("980")
    north_presses("Send the score")
    expect(north.get_by_text("Now the other side has to agree")).to_be_visible()
    east, east_presses = phone_at_table_one(1)
    east_presses("Dispute it")
    east.get_by_label("Which hand?").fill("3")
    east.get_by_label("What went wrong?").fill("South did not follow diamonds.")
    east_presses("File the dispute")
    expect(east.locator("#standing")).to_contain_text("Waiting for a ruling")

    referee = follower(desk, "referee")
    referee("Disputes")
    desk.get_by_role("link", name="Hand 3, round 1").click()
    referee("Tap in the hand", "Type or paste it instead")
    example = (DOCS / "hand-records.md").read_text().split("<<END\n")[1].split("> END")[0]
    desk.locator("textarea.record").fill(example.replace("> ", ""))
    referee("Add the hand", "Step through it", "Show trick 6")
    expect(desk.locator(".middle .tag:visible").last).to_have_text("Renege")
    take_picture(desk, "audit")
    referee("Back to the dispute")
    desk.get_by_label("Penalise a renege").check()
    desk.get_by_label("Your reason").fill("The queen of diamonds turned up at trick 10.")
    referee("Make the ruling")
    expect(desk.locator("#standing")).to_contain_text("is penalised for a renege at trick 6")
    assert api.get(f"/v1{home}/matches/s1r1m1")["scores"] == [960, 1030]

    desk.goto(f"{home}/desk")
    type_scores(desk, 1120, 740, 690, 1210)
    direct("Save scores")
    for number in (2, 3, 4):
        expect(desk.get_by_role("heading", name=f"Round {number} of 4")).to_be_visible()
        desk.goto(f"{home}/desk")
        type_scores(desk, 910, 840, 1260, 530, 780, 1040)
        if number == 2:
            take_picture(desk, "desk")
        direct("Save scores")
    direct("Final standings")
    expect(desk.locator("tbody tr")).to_have_count(12)


def test_a_first_online_game_goes_as_the_player_is_told(api, browse):
    phone = browse(api.player("Ann Weber"), PHONE)
    press = follower(phone, "player")
    phone.goto("/")
    press("Play", "Start the game")

    # She passes, and plays on until her turn in the second trick.
    table, hand = phone.locator("#table"), phone.locator("#hand > li")
    while True:
        expect(phone.get_by_text("Your turn")).to_be_visible(timeout=60_000)
        turn = table.get_attribute("data-next")
        if phone.get_by_label("Your bid").count():
            phone.get_by_role("button", name="Pass", exact=True).click()
        elif phone.locator(".suits").count():
            phone.locator(".suits button").first.click()
        elif phone.locator("#hand input").count():
            for card in phone.locator("#hand label").all()[-4:]:
                card.click(position={"x": 15, "y": 15})
            press("Pass these cards")
        elif hand.count() <= 11:
            break
        else:
            phone.locator("#hand button").first.click(position={"x": 15, "y": 15})
        expect(table).not_to_have_attribute("data-next", turn)
    take_picture(phone, "table")
    [game] = api.items("/v1/games")
    assert len(api.get(f"/v1/games/{game['id']}")["tricks"]) == 1
