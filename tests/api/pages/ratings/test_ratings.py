import re

import pytest
from playwright.sync_api import expect

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.servers import eventually, sql


def rated_night(api, database, **terms):
    night = Night(api, 8, rounds=5, **terms)
    night.play_out()
    eventually(lambda: not sql(database, "TABLE outbox"))
    eventually(lambda: not sql(database, "SELECT FROM streams WHERE id ~ '^pool' AND due_at > 0"))
    return night


def test_from_the_leaderboard_to_a_player_a_partnership_and_a_forecast(api, database, browse):
    rated_night(api, database)
    best = api.items("/v1/ratings/players")[0]
    page = browse()
    page.goto("/ratings")
    check_page(page, "ratings")
    page.get_by_role("table").get_by_role("link").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(best["names"][0])
    expect(page.get_by_role("img", name=f"to {best['rating']:.0f} by game 5")).to_be_visible()
    check_page(page, "player")
    page.set_viewport_size(PHONE)
    page.get_by_role("region", name="Partnerships").get_by_role("link").first.click()
    expect(page.get_by_text("after 1 game")).to_be_visible()
    check_page(page, "partnership-phone")
    page.goto("/ratings/forecast")
    page.get_by_role("button", name="Show the chances").click()
    expect(page.locator(".headline")).to_have_count(2)
    chances = [int(text[:-1]) for text in page.locator(".headline").all_inner_texts()]
    assert (sum(chances), chances[0] >= 50) == (100, True)
    check_page(page, "forecast-phone")


def test_from_the_standings_to_a_rating_and_on_to_the_match_behind_a_change(api, database, browse):
    night = rated_night(api, database)
    page = browse()
    page.goto(night.path.removeprefix("/v1"))
    check_page(page, "standings-linked")
    name = page.get_by_role("table").get_by_role("link").first
    heading = name.inner_text()
    name.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    for row in page.get_by_role("region", name="Latest games").locator("tbody tr").all():
        _, words, change, _ = (cell.strip() for cell in row.get_by_role("cell").all_inner_texts())
        said = change.replace("+", "Up ").replace("\u2212", "Down ")
        assert f" {'No change' if change == '0.0' else said}. See the game" in words
    page.get_by_role("link", name="See the game").first.click()
    expect(page).to_have_url(re.compile("/matches/s1r5m"))


def test_after_an_online_game_its_players_see_what_their_cards_were_worth(api, database, browse):
    table = api.table("N", rated=True, rules={"hands": 2})
    page = browse()
    page.set_viewport_size(PHONE)
    page.goto(f"/games/{table.id}")
    expect(page.locator("#luck")).to_have_count(0)
    table.play_until(lambda view: view["hand_number"] == 2)
    page.reload()
    expect(page.locator("#luck caption")).to_have_text(["Hand 1"])
    table.play_until(lambda view: view["ending"])
    history = f"/v1/ratings/players/{table.players['N'].id}/history"
    (change,) = eventually(lambda: api.items(history))
    page.goto(f"/players/{table.players['N'].id}")
    check_page(page, "player-luck-phone")
    page.get_by_role("link", name="See the game").click()
    ours = page.get_by_role("table", name="The whole game").get_by_role("row", name="North-South")
    cells = [
        cell.replace("\u2212", "-").replace(",", "")
        for cell in ours.get_by_role("cell").all_inner_texts()
    ]
    worth, scored = change["luck"][0], change["scores"][0]
    assert list(map(int, cells)) == [worth, scored, scored - worth]
    check_page(page, "game-luck-phone")


def test_three_handed_ratings_and_a_table_that_cannot_be(api, database):
    ids = list(rated_night(api, database, rules={"preset": "auction", "hands": 3}).people)
    site = visitor(api)
    assert "Partnerships" not in site.get("/ratings").text
    assert site.get("/ratings/forecast", params={"player": ids[:3]}).text.count("headline") == 3
    twice = site.get("/ratings/forecast", params={"player": [ids[0], *ids[:2]]})
    assert (twice.status_code, "more than one side" in twice.text) == (422, True)


def test_empty_pages_say_what_comes_next(api):
    site = visitor(api)
    paths = ["/ratings", "/ratings/partnerships", "/ratings/forecast", "/ladders"]
    for path in [*paths, f"/players/{api.player().id}"]:
        assert re.search('class="empty".*?<(a|code)', site.get(path).text, re.S), path


@pytest.mark.parametrize(
    "path", ["/players/%00", "/ratings?pool=%00", "/ladders/x/y", "/api/x", "/ratings/games/%00"]
)
def test_what_is_not_there(api, path):
    assert visitor(api).get(path).status_code == 404
