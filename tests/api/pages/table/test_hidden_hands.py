"""Whoever runs a tournament or the server cannot look at a live hand in silence."""

import re

from playwright.sync_api import expect

from meldhall_engine.audit.verify import verify
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.pages.table import cards_in, start
from tests.support.pages.text import home_of, words
from tests.support.servers import eventually, ok, problem

FINAL = "s1r1m1"
OWN_PLAYER = "/v1/admin/player"


def make_card(client, cup, player):
    return client.post(f"{home_of(cup)}/print/cards/one", data={"player": player.id})


def link_on(reply):
    return re.search(r'(?:<code>|readonly value=")(\S+/in/[\w-]+)', reply.text)[1]


def administrator_playing(cup, seat):
    """Their browser holds the card of the player in this seat."""
    admin = visitor(cup.api, cup.api.admin)
    admin.post(link_on(make_card(admin, cup, cup.seats(FINAL)[seat])))
    return admin


def test_a_director_who_plays_online_leaves_the_cards_to_the_administrator(api):
    cup = Cup(api, 2, director_plays=True)
    desk, cards = visitor(api, cup.director), f"{home_of(cup)}/print/cards"
    opponent = {"player": cup.seats(FINAL)["E"].id}
    tries = [desk.post(cards + path, data=opponent) for path in ("", "/one", "/cancel")]
    assert [(reply.status_code, "/in/" in reply.text) for reply in tries] == [(403, False)] * 3
    assert "Ask the administrator to make the cards" in words(desk.get(cards))
    assert link_on(make_card(desk, cup, cup.director))
    assert visitor(api, api.admin).post(cards).text.count("<code>http") == 4
    assert visitor(api, api.player(director=True)).post(cards).status_code == 403


def test_with_real_cards_a_director_who_plays_makes_everybodys(api):
    cup = Cup(api, 2, director_plays=True, play="cards")
    assert link_on(make_card(visitor(api, cup.director), cup, cup.seats(FINAL)["E"]))


def test_an_administrator_who_plays_issues_no_opponents_card_link_or_token(api):
    cup = Cup(api, 2)
    admin, opponent = administrator_playing(cup, "N"), cup.seats(FINAL)["E"]
    assert make_card(admin, cup, opponent).status_code == 403
    assert admin.post("/people", data={"link_for": opponent.id}).status_code == 403
    for path, body in [
        (f"/v1/players/{opponent.id}/tokens", None),
        ("/v1/sign-in-links", {"player": opponent.id}),
    ]:
        refused = problem(api.send("POST", path, json=body), 403, "plays_here")
        assert "Ask Director" in refused["detail"]
    api.post(f"/v1/players/{opponent.id}/tokens", by=opponent)
    api.post(f"/v1/players/{api.player().id}/tokens")
    assert link_on(make_card(visitor(api, cup.director), cup, opponent))


def test_when_both_play_another_director_makes_the_cards_if_there_is_one(api):
    cup = Cup(api, 2, director_plays=True)
    administrator_playing(cup, "W")
    desk, opponent = visitor(api, cup.director), cup.seats(FINAL)["E"]
    assert link_on(make_card(desk, cup, opponent))
    hilda = visitor(api, api.player("Hilda", director=True))
    assert "Ask Hilda" in words(make_card(desk, cup, opponent), 403)
    assert link_on(make_card(hilda, cup, opponent))


def cards_made_early(api, issuer, director):
    """An open tournament with one pair, its pages' address, and the first player's card."""
    ann, bo = api.player("Ann"), api.player("Bo")
    path, _ = api.tournament([[ann.id, bo.id]], director)
    home = path.removeprefix("/v1")
    return path, home, link_on(visitor(api, issuer).post(f"{home}/print/cards"))


def test_cards_stop_when_the_director_who_made_them_enters(api):
    dora = api.player("Dora", director=True)
    path, home, card = cards_made_early(api, dora, dora)
    desk, opened, linked = visitor(api, dora), visitor(api), visitor(api)
    opened.post(card)
    linked.post(link_on(opened.post("/account")))
    unused = link_on(opened.post("/account"))
    assert "stopped working" not in words(desk.get(f"{home}/desk"))

    api.post(f"{path}/entrants", {"players": [dora.id, api.player().id]}, dora)
    assert "cards of 2 players have stopped working" in words(desk.get(f"{home}/desk"))
    api.post(f"{path}/start", by=dora)
    (game,) = eventually(lambda: api.get(f"{path}/matches/{FINAL}")["games"])
    eventually(lambda: api.send("GET", f"/v1/games/{game}").is_success)
    assert [cards_in(each.get(f"/games/{game}").text) for each in (opened, linked)] == [[], []]
    for link in (card, unused):
        assert "Ask the administrator for a new one" in words(visitor(api).post(link), 403)

    opened.post(link_on(visitor(api, api.admin).post(f"{home}/print/cards")))
    assert len(cards_in(opened.get(f"/games/{game}").text)) == 12
    assert api.get(f"/v1/games/{game}")["alerts"] == []
    assert "stopped working" not in words(desk.get(f"{home}/desk"))


def test_a_phone_at_a_table_plays_on_when_its_cards_issuer_steps_in(api):
    cup = Cup(api, 4)
    table, phone, onlooker = cup.table(FINAL), visitor(api), visitor(api)
    card = link_on(make_card(visitor(api, cup.director), cup, table.players["N"]))
    phone.post(card)
    onlooker.post(card)
    phone.get(f"/games/{table.id}")
    entrant = cup.entrants[1]
    change = {"leaving": cup.pairs[entrant][0], "joining": cup.director.id}
    api.post(f"{cup.path}/entrants/{entrant}/substitute", change, cup.director)
    assert len(cards_in(phone.get(f"/games/{table.id}").text)) == 12
    assert cards_in(onlooker.get(f"/games/{table.id}").text) == []


def test_the_administrators_cards_stop_only_if_they_play_and_another_can_make_them(api):
    path, home, card = cards_made_early(api, api.admin, api.admin)
    me = api.player("Me")
    api.post(f"{path}/entrants", {"players": [me.id, api.player().id]})
    admin = visitor(api, api.admin)
    own = link_on(admin.post(f"{home}/print/cards/one", data={"player": me.id}))
    ok(api.send("PUT", OWN_PLAYER, json={"player": me.id}))
    assert visitor(api).get(card).status_code == 200
    api.player("Hilda", director=True)
    assert "Ask Hilda" in words(visitor(api).get(card), 403)
    assert visitor(api).get(own).status_code == 200


def test_a_card_opened_on_a_second_phone_is_announced_to_the_player_and_the_table(api, browse):
    cup = Cup(api, 2)
    table = cup.table(FINAL)
    path, north = f"/games/{table.id}", table.players["N"]
    phone, opponent = browse(north, PHONE), visitor(api, table.players["E"])
    phone.goto(path)
    assert "has been opened" not in opponent.get(path).text

    onlooker = visitor(api)
    onlooker.post(link_on(make_card(visitor(api, cup.director), cup, north)))
    assert len(cards_in(onlooker.get(path).text)) == 12
    expect(phone.get_by_role("alert")).to_contain_text("Your seat has been opened on 2 devices")
    assert "Player 0's seat has been opened on 2 devices" in words(opponent.get(path))
    api.send("POST", "/v1/admin/backup").raise_for_status()
    expect(phone.get_by_role("alert")).to_contain_text("The administrator downloaded a backup")
    check_page(phone, "table-alerts")

    phone.get_by_role("link", name="sign the others out").click()
    check_page(phone, "account")
    phone.get_by_role("button", name="Sign out other devices").click()
    expect(phone.get_by_text("Your other devices are signed out")).to_be_visible()
    assert cards_in(onlooker.get(path).text) == []


def test_scanning_ones_card_again_on_the_same_phone_alarms_nobody(api):
    cup, phone = Cup(api, 2), visitor(api)
    table = cup.table(FINAL)
    card = link_on(make_card(visitor(api, cup.director), cup, table.players["N"]))
    for _ in range(2):
        phone.post(card)
        assert len(cards_in(phone.get(f"/games/{table.id}").text)) == 12
    assert table.view()["alerts"] == []


def test_a_download_is_logged_in_every_live_game_and_no_other(api):
    live, over = api.table(), api.table()
    api.post(f"{over.path}/cancel")
    visitor(api, api.admin).post("/admin/backup").raise_for_status()
    logged = [
        [(e["actor"], e["body"]["hand"]) for e in each.events() if e["type"] == "backup_downloaded"]
        for each in (live, over)
    ]
    assert logged == [[("admin", 1)], []]
    live.play_until(lambda view: view["hand_number"] == 2)
    verdict = verify(api.send("GET", f"{live.path}/export").text.splitlines())
    assert (verdict.ok, verdict.backups) == (True, 1)


def test_a_game_that_a_ruling_reopens_is_told_of_a_download_made_while_it_was_over(api):
    table = api.table("N", rules={"hands": 1})
    hand = table.play_until(lambda view: view["ending"])["hand_number"]
    api.send("POST", "/v1/admin/backup").raise_for_status()
    body = {"complaint": "A card was seen.", "hand": hand}
    dispute = api.post(f"{table.path}/disputes", body, table.players["N"])["id"]
    api.post(f"/v1/disputes/{dispute}/rulings", {"type": "void", "reason": "It was."})
    told = eventually(lambda: table.view()["alerts"])
    assert told == [{"type": "backup_downloaded", "hand": hand + 1}]


def test_no_backup_is_downloaded_while_the_administrator_plays_as_a_guest(api):
    admin = visitor(api, api.admin)
    table = start(admin, name="Ann").url.path
    assert admin.post("/admin/backup").status_code == 409
    refused = problem(api.send("POST", "/v1/admin/backup"), 409, "administrator_plays")
    assert table in refused["detail"]
    assert api.get(f"/v1{table}")["alerts"] == []
    admin.post(f"{table}/cancel")
    assert admin.post("/admin/backup").status_code == 200


def test_the_player_whom_the_administrator_says_they_are_counts_and_so_do_its_bots(api):
    cup = Cup(api, 2)
    table, ann = cup.table(FINAL), api.player("Ann")
    ok(api.send("PUT", OWN_PLAYER, json={"player": table.players["N"].id}))
    problem(api.send("POST", "/v1/admin/backup"), 409, "administrator_plays")
    problem(api.send("POST", f"/v1/players/{table.players['E'].id}/tokens"), 403, "plays_here")
    api.post(f"/v1/players/{table.players['N'].id}/tokens")

    ok(api.send("PUT", OWN_PLAYER, json={"player": ann.id}))
    assert api.send("POST", "/v1/admin/backup").is_success
    bot = api.post("/v1/players", {"name": "Bot", "kind": "bot"}, ann)["id"]
    api.post("/v1/games", {"seats": {"N": bot} | dict.fromkeys("ESW", "house:random")}, ann)
    problem(api.send("POST", "/v1/admin/backup"), 409, "administrator_plays")
