import re
from concurrent.futures import ThreadPoolExecutor

from meldhall_service.store.clock import wall_clock
from tests.support.pages.browsers import visitor
from tests.support.pages.table import buttons, cards_in, press, start
from tests.support.servers import eventually, served, sql

LISTED = "SELECT FROM invitations WHERE $1 LIKE '%' || game"
FRIENDS = dict.fromkeys(("left", "partner", "right"), "friend")


def sit(client, lobby, seat, **fields):
    return client.post(f"{lobby}/sit", data={"seat": seat} | fields)


def has_a_hand(client, lobby):
    return 'id="hand"' in client.get(lobby).text


def test_friends_take_seats_and_the_last_one_starts_the_game(api):
    ann, bob = api.player("Ann"), api.player("Bob")
    host, member, stranger, admin = (visitor(api, each) for each in (ann, bob, None, api.admin))
    reply = start(host, **FRIENDS)
    lobby = reply.url.path
    assert f'value="{api.url}{lobby}"' in reply.text
    assert stranger.get(lobby).text.count("A free seat") == 3
    assert "Bob (you)" in sit(member, lobby, "N").text
    assert "Bob (you)" in sit(member, lobby, "E").text
    refused = sit(stranger, lobby, "E", name="<Cy>")
    assert (refused.status_code, 'value="&lt;Cy&gt;"' in refused.text) == (409, True)
    assert "&lt;Cy&gt; (you)" in sit(stranger, lobby, "N", name="<Cy>").text
    assert api.items("/v1/games") == []

    table = sit(admin, lobby, "W", name="Di").url.path
    view = api.get(f"/v1{table}", ann)
    assert (view["seats"]["S"], view["seats"]["E"], view["rated"]) == (ann.id, bob.id, False)
    hands = [sorted(cards_in(each.get(table).text)) for each in (host, member, stranger, admin)]
    assert hands[0] == sorted(view["hand"])
    assert set(map(len, hands)) == {12}
    assert len(set(map(tuple, hands))) == 4
    late = visitor(api)
    assert "The table is full" in sit(late, lobby, "N", name="Ed").text
    assert not has_a_hand(late, lobby)


def test_a_guest_is_in_no_list_of_people_and_displaces_nobody(api):
    admin = visitor(api, api.admin)
    assert has_a_hand(admin, start(admin, name="Ann Lee").url.path)
    assert "Administrator" in admin.get("/").text
    assert [each for each in api.items("/v1/players", api.admin) if each["kind"] == "human"] == []
    assert "Ann Lee" not in admin.get("/people").raise_for_status().text
    cup, _ = api.tournament([], play="cards", format="rotation", rounds=1)
    assert api.send("POST", f"{cup}/roster", content="Name\nAnn Lee").is_success
    assert "Ann Lee" in [each["name"] for each in api.items("/v1/players", api.admin)]


def test_a_guest_follows_their_own_games_and_disputes_and_plays_again(api):
    host, guest = visitor(api, api.player("Ann")), visitor(api)
    first = sit(guest, start(host, partner="friend").url.path, "N", name="Bob").url.path
    while "Game over" not in guest.get(first).text:
        for player in (host, guest):
            if offered := buttons(html := player.get(first).text):
                press(player, first, html, offered[0])
    second = start(guest, name="Bob").url.path
    assert (second != first, has_a_hand(guest, second)) == (True, True)

    filed = guest.post(f"{first}/dispute", data={"side": "NS", "complaint": "They signalled."})
    assert (filed.url.path.startswith("/disputes/"), 'who">Bob<' in filed.text) == (True, True)
    assert filed.url.path in guest.get("/disputes").text
    assert second in guest.get("/games").text.partition("All games")[0]
    assert "signed in as a guest" in guest.get("/account").text
    assert guest.get("/tournaments/new").status_code == 403


def test_an_invitation_leads_a_guest_back_to_the_game_after_it_has_run_out(database):
    ahead = [0]
    with served(database, lambda: wall_clock() + ahead[0]) as api:
        guest, lobby = visitor(api), start(visitor(api, api.player()), partner="friend").url.path
        sit(guest, lobby, "N", name="Bob")
        ahead[0] = 49 * 3_600_000
        assert (has_a_hand(guest, lobby), has_a_hand(visitor(api), lobby)) == (True, False)


def test_a_guest_of_the_first_release_keeps_their_one_seat(api, database):
    host = visitor(api, api.player())
    guest, lobby = visitor(api), start(host, partner="friend").url.path
    table = sit(guest, lobby, "N", name="Bob").url.path
    sql(
        database,
        "UPDATE passes SET scope = $1, device = NULL FROM players WHERE id = player AND guest",
        table.rpartition("/")[2],
    )
    old = visitor(api)
    old.cookies["meldhall_seat"] = guest.cookies["meldhall"]
    assert has_a_hand(old, table)


def test_a_stranger_starts_a_game_only_where_sign_up_is_open(database):
    with served(database) as api:
        assert "Sign in to start a game" in visitor(api).get("/play").text
        assert start(visitor(api), name="Ann").status_code == 403
    with served(database, open_signup=True) as api:
        assert 'id="hand"' in start(visitor(api), name="Ann").text


def test_a_card_holder_plays_as_a_guest(api, database):
    ann = api.player("Ann")
    client = visitor(api, ann)
    sql(database, "UPDATE passes SET scope = 't_night'")
    assert 'value="Ann"' in client.get("/play").text
    table = start(client, name="Ann").url.path
    assert has_a_hand(client, table)
    assert ann.id not in api.get(f"/v1{table}")["seats"].values()


def test_a_double_click_takes_one_seat_and_makes_one_table(api):
    host = visitor(api, api.admin)
    form = {"_key": "a1" * 12, "name": "Ann"}
    [lobby] = {start(host, **FRIENDS, **form).url.path for _ in range(2)}
    # The first reply never arrives, and neither does its cookie.
    for friend in (visitor(api), visitor(api)):
        html = sit(friend, lobby, "N", name="Bob", _key="b2" * 12).text
        assert ("Bob (you)" in html, html.count("A free seat")) == (True, 2)


def test_of_two_who_reach_for_a_seat_one_gets_it(api, database):
    lobby = start(visitor(api, api.player()), **FRIENDS).url.path
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda name: sit(visitor(api), lobby, "N", name=name), "ABCD")
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert len(sql(database, "SELECT FROM players WHERE guest")) == 1


def test_only_the_host_frees_other_seats_and_fills_them_with_bots(api):
    host, bob, cy = visitor(api, api.player("Ann")), visitor(api), visitor(api)
    lobby = start(host, rules="auction", **FRIENDS).url.path
    assert sit(bob, lobby, "W", name="Bob").status_code == 409
    sit(bob, lobby, "N", name="Bob")
    assert bob.post(f"{lobby}/start").status_code == 403
    assert bob.post(f"{lobby}/free", data={"seat": "S"}).status_code == 409
    assert cy.post(f"{lobby}/free", data={"seat": "N"}).status_code == 401
    assert visitor(api, api.player()).post(f"{lobby}/free", data={"seat": "N"}).status_code == 403
    assert host.post(f"{lobby}/free", data={"seat": "N"}).text.count("A free seat") == 2
    sit(cy, lobby, "N", name="Cy")
    assert "East bot" in host.post(f"{lobby}/start").text
    assert (has_a_hand(cy, lobby), has_a_hand(bob, lobby)) == (True, False)


def test_a_person_gets_expert_as_partner(api):
    host = visitor(api, api.player("Ann"))
    partners = re.search(r'<select[^>]*name="partner".*?</select>', host.get("/play").text, re.S)
    assert re.findall(r'value="(\w+)"\s+selected', partners[0]) == ["expert"]
    lobby = start(host, **FRIENDS).url.path
    host.post(f"{lobby}/start")
    seats = visitor(api).get(f"/v1/games/{lobby.rsplit('/', 1)[1]}").json()["seats"]
    assert [seats[seat] for seat in "NEW"] == ["house:expert", "house:steady", "house:steady"]


def test_a_refused_form_keeps_its_choices(api):
    admin = visitor(api, api.admin)
    for name in ("", "x" * 41, "a\0", "\u200b"):
        reply = start(admin, name=name, rules="hayward")
        assert reply.status_code == 422
        assert re.search(r'value="hayward"\s+checked', reply.text)


def test_an_invitation_runs_out(database):
    ahead = [0]
    with served(database, lambda: wall_clock() + ahead[0]) as api:
        host = visitor(api, api.player())
        lobby = start(host, **FRIENDS).url.path
        ahead[0] = 48 * 3_600_000
        # Or both leaps could fall between two heartbeats, and be one outage.
        eventually(lambda: sql(database, "SELECT FROM outages WHERE ended - began > 8e7"))
        assert "has run out" in sit(visitor(api), lobby, "N", name="Bob").text
        assert visitor(api).get("/invitations/%00").status_code == 404
        start(host, **FRIENDS)
        # It is kept for a day, in case the date was wrong.
        assert len(sql(database, "SELECT FROM invitations")) == 2
        ahead[0] += 25 * 3_600_000
        eventually(lambda: sql(database, "SELECT FROM outages WHERE ended - began > 8e7")[1:])
        eventually(lambda: start(host, **FRIENDS) and not sql(database, LISTED, lobby))


def test_the_list_of_games_begins_with_ones_own(api):
    assert "No games yet" in visitor(api).get("/games").text
    ann = visitor(api, api.player("<Ann>"))
    table = start(ann).url.path
    assert [each.get("/games").text.count(table) for each in (ann, visitor(api))] == [2, 1]
    assert "<Ann>" not in ann.get("/games").text
