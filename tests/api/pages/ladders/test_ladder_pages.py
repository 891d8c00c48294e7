from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.api.competitions import Competition
from tests.support.api.ladders import Ladder
from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.pages.table import cards_in
from tests.support.pages.text import words
from tests.support.servers import eventually, served


@pytest.mark.slow
def test_a_visitor_follows_a_ladder_from_its_table_into_a_live_game(api, browse, stopped_clock):
    ladder = Ladder(api, mode="pairs")
    page = browse()
    page.goto("/ladders")
    check_page(page, "ladders")
    page.get_by_role("main").get_by_role("link").click()
    expect(page.get_by_role("region", name="The ladder")).to_contain_text("Steady")
    expect(page.locator("#join")).to_contain_text(f"--server {api.url} --ladder {ladder.id}")

    # From here on, nothing reloads the table.
    bot = ladder.bot("<b>Bold</b>", 2)
    done, live = (game["id"] for game in ladder.deal(bot))
    expect(page.locator("#in-play").get_by_role("link")).to_have_count(2)
    ladder.play(done, bot)
    expect(page.locator("#finished").get_by_role("listitem")).to_have_count(1)
    expect(page.get_by_role("row", name="<b>Bold</b>")).to_contain_text("Unranked")
    check_page(page, "ladder")
    page.set_viewport_size(PHONE)
    check_page(page, "ladder-phone")

    page.get_by_role("region", name="The ladder").get_by_role("link", name="<b>Bold</b>").click()
    expect(page.get_by_role("region", name="Head to head")).to_contain_text("Steady")
    check_page(page, "ladder-entry-phone")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download games").click()
    saved = download.value.path().read_text()
    assert (done in saved, live in saved) == (True, False)

    eventually(lambda: ladder.turns(bot))
    page.locator("#in-play").get_by_role("link").click()
    expect(page).to_have_url(f"{api.url}/games/{live}")
    assert not cards_in(page.content())
    expect(page.locator(".plate").filter(has_text="Steady (")).to_have_count(2)
    ladder.play(live, bot)
    expect(page.get_by_text("Game over")).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="Back to Test").click()
    expect(page.locator("#finished").get_by_role("listitem")).to_have_count(2)


def test_only_mirrored_games_are_veiled(api, stopped_clock):
    plain, mirrored = Ladder(api), Ladder(api, mode="pairs", trusted=True)
    (shown,) = (game["id"] for game in plain.deal(plain.bot()))
    bot = mirrored.bot(games_at_once=2)
    twins = [game["id"] for game in mirrored.deal(bot) if game["id"] != shown]
    mirrored.play(twins[0], bot)
    watcher, home = visitor(api), f"/ladders/{mirrored.id}"
    assert f"/games/{shown}" in watcher.get("/games").text
    for path in ("/games", home, f"{home}/games", f"{home}/{bot.id}"):
        text = watcher.get(path).text
        assert (text.count("Hidden until"), twins[0] in text, twins[1] in text) == (2, False, False)
    mirrored.play(twins[1], bot)
    eventually(lambda: all(f"/games/{twin}" in watcher.get(home).text for twin in twins))
    assert watcher.get(f"{home}/games", params={"after": "\0"}).status_code == 404


@pytest.mark.parametrize("open_signup", [True, False])
def test_the_page_says_how_to_join_this_server_in_order(database, open_signup):
    with served(database, open_signup=open_signup, public_url="https://cards.example") as api:
        cup = Competition(api, open=False)
        said = words(visitor(api).get(f"/ladders/{cup.id}")).partition("Install Meldhall")[2]
    where = f"my_bot.py --server https://cards.example --ladder {cup.id}"
    steps = ["meldhall signup" if open_signup else "Ask the host for a token", "admit you"]
    places = [said.index(step) for step in (*steps, f"bot run {where}", f"bot nominate {where}")]
    assert places == sorted(places)
    assert ("--token" in said) != open_signup


@pytest.mark.slow
def test_a_host_and_an_author_run_a_competition_from_their_pages(api, browse, stopped_clock):
    host, ann = browse(api.player("Hal", director=True)), api.player("Ann")
    host.set_viewport_size(PHONE)
    host.goto("/ladders")
    host.get_by_role("link", name="Host a competition").click()
    host.get_by_label("Name").fill("Spring Cup")
    host.get_by_label("Deadline").fill("2001-03-01T18:00")
    host.get_by_label("Games between").fill("1")
    host.get_by_label("Grace").fill("0")
    host.get_by_role("button", name="Create").click()
    expect(host.get_by_role("alert")).to_contain_text("has passed")
    check_page(host, "competition-new-phone")
    year = datetime.now(UTC).year + 1
    host.get_by_label("Deadline").fill(f"{year}-03-01T18:00")
    host.get_by_role("button", name="Create").click()
    host.get_by_label("Author's id").fill(ann.id)
    host.get_by_role("button", name="Admit").click()
    host.get_by_role("button", name="Seat Expert").click()
    expect(host.get_by_role("button", name="Take Expert off")).to_be_visible()
    check_page(host, "competition-host-phone")

    cup = Competition(api, api.items("/v1/ladders")[0]["id"])
    assert cup.read()["deadline"] == f"{year}-03-01T18:00:00Z"
    _, second = cup.bot("First", owner=ann.id), cup.bot("Second", owner=ann.id)
    cup.put(api.player("Absent", kind="bot", owner=api.player("Bob").id), by="admin")
    author = browse(ann)
    author.set_viewport_size(PHONE)
    author.goto(f"/ladders/{cup.id}")
    author.get_by_role("link", name="Yours").click()
    author.get_by_role("listitem").filter(has_text="Second").get_by_role("button").click()
    expect(author.get_by_role("listitem").filter(has_text="Second")).to_contain_text("nominated")
    check_page(author, "competition-yours-phone")
    author.get_by_role("link", name="Table").click()
    expect(author.get_by_role("row", name="Ann")).to_contain_text("Second")
    check_page(author, "competition-practice-phone")

    cup.arrive(second)
    host.get_by_role("button", name="Begin the final now").click()
    expect(author.get_by_text("0 of 1 game played")).to_be_visible()
    host.get_by_role("link", name="Host", exact=True).click()
    host.get_by_role("button", name="Resume").click()
    final = author.get_by_role("region", name="The final")
    expect(final.get_by_role("row", name="Absent")).to_contain_text("1 forfeit")
    expect(author.get_by_role("link", name="Download the result")).to_be_visible()
    check_page(author, "competition-result-phone")
