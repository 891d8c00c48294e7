"""One browser, with a full sign-in and tournaments' cards."""

import re

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import sign_in_link, visitor
from tests.support.pages.table import buttons, own_turn, press, start
from tests.support.pages.text import home_of, words


def card_of(night, player):
    desk = visitor(night.api, night.director)
    made = desk.post(f"{home_of(night)}/print/cards/one", data={"player": player.id})
    return re.search(r"<code>(\S+/in/\S+)</code>", made.text)[1]


def night_with(api, *players):
    night = Night(api, 4 - len(players), start=False)
    for player in players:
        night.do("POST", "entrants", {"players": [player.id]})
    night.do("POST", "start")
    return night


def name_on(client, path):
    return re.search(r'class="who">(.*?)<', client.get(path).raise_for_status().text)[1]


def test_ones_own_card_leaves_a_full_sign_in_and_its_game_in_play(api):
    ann = api.player("Ann")
    night, phone = night_with(api, ann), visitor(api, ann)
    table = start(phone).url.path
    assert phone.post(card_of(night, ann)).url.path == f"{home_of(night)}/me"
    assert 'id="hand"' in phone.get(table).text
    assert api.get(f"/v1{table}")["alerts"] == []


def test_the_cards_of_two_tournaments_both_hold_until_one_is_taken_off(api):
    ann, phone = api.player("Ann"), visitor(api)
    nights = [night_with(api, ann) for _ in range(2)]
    pages = [f"{home_of(night)}/me" for night in nights]
    for night in nights:
        phone.post(card_of(night, ann))
    assert [phone.get(page).status_code for page in pages] == [200, 200]
    assert all(page in phone.get("/account").text for page in pages)
    phone.post("/sign-out", data={"tournament": nights[0].overview["id"]})
    assert [phone.get(page).status_code for page in pages] == [401, 200]
    phone.post("/sign-out")
    assert phone.get(pages[1]).status_code == 401


def test_an_administrator_with_a_card_runs_the_desk_and_finds_their_own_table(api):
    ann = api.player("Ann")
    night, laptop = night_with(api, ann), visitor(api, api.admin)
    laptop.post(card_of(night, ann))
    paths = ("/admin", f"{home_of(night)}/desk", f"{home_of(night)}/me")
    assert [name_on(laptop, path) for path in paths] == ["Administrator", "Administrator", "Ann"]


def test_a_borrowed_phone_goes_by_the_newest_card_and_says_whose_it_replaces(api):
    ann, bob, cy = map(api.player, ("Ann", "Bob", "Cy"))
    night, phone = night_with(api, ann, bob, cy), visitor(api, ann)
    phone.post(card_of(night, bob))
    assert [name_on(phone, path) for path in ("/", f"{home_of(night)}/me")] == ["Ann", "Bob"]
    assert "Bob is signed in on this device" in words(phone.get(card_of(night, cy)))


def test_signing_out_other_devices_keeps_this_one(api):
    ann = api.player("Ann")
    phone, other = visitor(api, ann), visitor(api, ann)
    phone.post("/account/sign-out-others")
    assert [each.get("/account").status_code for each in (phone, other)] == [200, 401]


def test_a_player_revokes_their_tokens_and_a_card_does_not(api):
    ann, card = api.player("Ann"), visitor(api)
    phone = visitor(api, ann)
    card.post(card_of(night_with(api, ann), ann))
    assert card.post("/account/revoke-tokens").status_code == 401
    assert "Revoke my tokens" in phone.get("/account").text
    assert "Revoke my tokens" not in phone.post("/account/revoke-tokens").text
    assert api.send("GET", "/v1/me", ann).status_code == 401


def test_a_guests_disputes_stay_listed_after_a_full_sign_in(api):
    phone = visitor(api, api.admin)
    table = start(phone, name="Gia").url.path
    while "Game over" not in (page := own_turn(phone, table)):
        press(phone, table, page, buttons(page)[0])
    filed = phone.post(f"{table}/dispute", data={"side": "NS", "complaint": "No."}).url.path
    phone.post(sign_in_link(api, api.player("Ann")))
    assert filed.startswith("/disputes/")
    assert filed in phone.get("/disputes").text
