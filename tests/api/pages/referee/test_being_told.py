"""A ruling, a hold or the next game shows where the player is already looking."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from meldhall_api.pages.shared.score_notes import why_points_uncounted
from meldhall_engine.text.notation import parse_rules
from meldhall_service.store.clock import wall_clock
from tests.support.api.card_nights import Night
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.pages.table import start
from tests.support.pages.text import home_of, words
from tests.support.servers import served

SEMI, OTHER_SEMI, FINAL = "s1r1m1", "s1r1m2", "s1r2m1"
REASON = "A marriage was counted <twice>."


def over(view):
    return view["phase"] == "over"


def test_a_ruling_shows_with_its_reason_for_as_long_as_it_can_be_appealed(database):
    ahead = [0]
    with served(database, now=lambda: wall_clock() + ahead[0]) as api:
        cup = Cup(api, 4, play="cards", rules={"hands": 4})
        cup.enter(SEMI, 1010, 980)
        north, home = visitor(api, cup.seats(SEMI)["N"]), home_of(cup)
        dispute = cup.dispute(SEMI, "E")
        ruling = {"type": "adjust", "points": {"NS": -100}, "reason": REASON}
        api.post(f"{dispute}/rulings", ruling, cup.director)
        appeal = f'href="{dispute.removeprefix("/v1")}#appeal"'

        for path in (f"{home}/me", f"{home}/matches/{SEMI}"):
            page = north.get(path)
            for said in ("Player 0 & Player 1 lose 100", REASON, "You can appeal until"):
                assert said in words(page), path
            assert appeal in page.text
        assert "Lost 910 to 980" in words(north.get(f"{home}/me"))
        for path in ("me", f"matches/{SEMI}", "projector"):
            assert "As played 1,010 to 980" in words(north.get(f"{home}/{path}")), path

        for stranger in (None, cup.seats(OTHER_SEMI)["N"]):
            page = words(visitor(api, stranger).get(f"{home}/matches/{SEMI}"))
            assert ("lose 100" in page, REASON in page, "appeal" in page) == (True, False, False)

        ahead[0] = 3_601_000
        page = words(north.get(f"{home}/me"))
        assert (REASON in page, "You can appeal" in page) == (True, False)


def test_my_table_says_that_a_match_is_held_and_why(api, browse):
    cup = Cup(api, 4, play="cards", rules={"hands": 4})
    cup.enter(SEMI, 1010, 980)
    cup.enter(OTHER_SEMI, 900, 700)
    page = browse(cup.seats(OTHER_SEMI)["N"], PHONE)
    page.goto(f"{home_of(cup)}/me")
    expect(page.get_by_role("link", name="Score hand 1")).to_be_visible()
    dispute = cup.dispute(SEMI, "E")
    expect(page.get_by_role("heading", name="Your match is held")).to_be_visible()
    why = "depends on a ruling on Player 0 & Player 1 against Player 6 & Player 7"
    expect(page.locator(".glance")).to_contain_text(why)
    expect(page.get_by_role("link", name="Score hand 1")).to_have_count(0)
    check_page(page, "held-phone")
    assert why in words(visitor(api).get(f"{home_of(cup)}/matches/{FINAL}"))
    api.post(f"{dispute}/rulings", {"type": "stands", "reason": REASON}, cup.director)
    expect(page.get_by_role("link", name="Score hand 1")).to_be_visible()

    page = browse(cup.seats(SEMI)["E"], PHONE)
    page.goto(f"{home_of(cup)}/me")
    check_page(page, "ruling-phone")
    page.get_by_role("link", name="Read it, or appeal").click()
    expect(page.get_by_role("button", name="Lodge the appeal")).to_be_visible()


def test_a_swiss_that_waits_for_a_ruling_does_not_say_that_others_are_playing(api):
    cup = Cup(api, 4, play="cards", format="swiss", rules={"hands": 4})
    cup.enter(SEMI, 1010, 980)
    cup.dispute(SEMI, "E")
    cup.enter(OTHER_SEMI, 900, 700)
    page = words(visitor(api, cup.seats(OTHER_SEMI)["N"]).get(f"{home_of(cup)}/me"))
    assert "Who plays next depends on a ruling on Player 0 & Player 1" in page
    assert "still playing" not in page


def test_a_won_semi_final_leads_on_to_the_final_which_waits(api, browse):
    cup = Cup(api, 4, rules={"hands": 1})
    semi = cup.table(SEMI)
    pages = {seat: browse(semi.players[seat], PHONE) for seat in "NE"}
    side = semi.play_until(over)["winner"]
    page = pages[side[0]]
    page.goto(f"/games/{semi.id}")
    expect(page.get_by_text("Your next game will show here")).to_be_visible()
    cup.table(OTHER_SEMI).play_until(over)
    expect(page.get_by_text("Your next game has begun")).to_be_visible()
    expect(page.locator("#next-game")).to_be_in_viewport()
    check_page(page, "next-game-phone")
    final = cup.table(FINAL)
    page.get_by_role("link", name="Go to your next game").click()
    expect(page).to_have_url(f"{api.url}/games/{final.id}")
    expect(page.get_by_text("The clock waits for everybody to come")).to_be_visible()
    # Five minutes to come, 30 seconds for the move and two minutes in the bank.
    began = final.events()[0]["at"]
    assert datetime.fromisoformat(final.view()["deadline"]).timestamp() * 1000 - began >= 449_999

    match = words(visitor(api).get(f"{home_of(cup)}/matches/{SEMI}"))
    assert ("Won by" in match, "Hand" in match) == (True, False)


def test_a_hand_that_is_struck_out_shows_at_the_table_and_its_replay_waits(api, browse):
    table = api.table(rules={"hands": 1}, clock={"move_seconds": 600, "bank_seconds": 0})
    table.play_until(over)
    page = browse(table.players["N"], PHONE)
    page.goto(f"/games/{table.id}")
    filed = api.post(f"{table.path}/disputes", {"hand": 1, "complaint": "No."}, table.players["E"])
    api.post(f"/v1/disputes/{filed['id']}/rulings", {"type": "void", "reason": REASON})
    expect(page.get_by_role("link", name="There is a ruling on this game")).to_be_in_viewport()
    for said in ("Hand 1 is struck out", REASON, "You can appeal until"):
        expect(page.locator("#rulings")).to_contain_text(said)
    expect(page.locator("#last-hand")).to_contain_text("A ruling struck the hand out")
    expect(page.locator("#last-hand table")).to_have_count(0)
    expect(page.get_by_text("The clock waits")).to_contain_text(re.compile("2[34] hours"))
    check_page(page, "replay-phone")


def test_a_double_deck_side_that_scores_nothing_is_told_why(api):
    night = Night(api, 4, rules={"preset": "double-deck", "hands": 4}, rounds=1)
    (match,) = night.ready()
    player = night.player_in(match, 1)
    hands = [
        {"bidder": 0, "bid": 50, "meld": [40, 30], "tricks": [31, 19]},
        {"bidder": 0, "bid": 50, "meld": [40, 18], "tricks": [25, 25]},
    ]
    night.do("PUT", f"matches/{match['id']}/result", {"hands": hands}, player)
    page = words(visitor(api, player).get(f"{home_of(night)}/me"))
    assert "0 30 + 19 under 20 in tricks, so no meld or tricks count" in page
    assert "25 18 + 25 meld under 20 does not count" in page


@pytest.mark.parametrize(
    ("rules", "outcome", "meld", "tricks", "score", "why"),
    [
        ("standard, save_meld=counter", "made", 60, 10, 10, "no counter won, so meld"),
        ("standard, save_meld=counter", "made", 60, 10, 70, ""),
        ("standard, save_meld=trick", "made", 60, 0, 0, "no trick won, so meld"),
        ("hayward, save_meld=counter", "set", 60, 0, 250, "no counter won, so meld"),
        ("hayward, counters=old", "set", 60, 14, 320, ""),
        ("double-deck", "went_set", 30, 0, 30, ""),
    ],
)
def test_any_meld_that_is_lost_is_explained(rules, outcome, meld, tricks, score, why):
    said = why_points_uncounted(parse_rules(rules), outcome, 250, False, meld, tricks, score)
    assert said.removesuffix(" does not count") == why


def test_a_card_holders_game_and_a_waiting_lobby_are_listed(api):
    cup = Cup(api, 2)
    table = cup.table(SEMI)
    printed = visitor(api, cup.director).post(f"{home_of(cup)}/print/cards")
    holder = visitor(api)
    holder.post(re.search(r"<code>\S+(/in/\S+)</code>", printed.text)[1])
    lobby = start(holder, name="Ann", partner="friend").url.path
    listed = holder.get("/games").text.partition("All games")[0]
    assert f'href="/games/{table.id}"' in listed
    assert (f'href="{lobby}"' in listed, "1 seat free" in listed) == (True, True)
    assert "/invitations/" not in visitor(api).get("/games").text
    holder.post(f"{lobby}/start")
    assert lobby not in holder.get("/games").text
