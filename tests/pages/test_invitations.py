import re
from concurrent.futures import ThreadPoolExecutor

from meldhall_service.hall import wall_clock
from tests.support.servers import served, sql
from tests.support.table_pages import buttons, cards_in, own_turn, press, start
from tests.support.visitors import visitor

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


def test_a_guest_is_somebody_at_one_game_only(api):
    admin = visitor(api, api.admin)
    first, second = (start(admin, name=name).url.path for name in ("Ann Lee", "Bo"))
    assert "Administrator" in admin.get("/").text
    [seat] = [each.value for each in admin.cookies.jar if each.path == first]
    thief = visitor(api)
    thief.cookies["meldhall"] = seat
    assert (has_a_hand(thief, first), has_a_hand(thief, second)) == (True, False)
    assert start(thief, name="Cy").status_code == 403

    assert [each for each in api.items("/v1/players", api.admin) if each["kind"] == "human"] == []
    assert "Ann Lee" not in admin.get("/people").raise_for_status().text
    cup, _ = api.tournament([], play="cards", format="rotation", rounds=1)
    assert api.send("POST", f"{cup}/roster", content="Name\nAnn Lee").is_success
    assert "Ann Lee" in [each["name"] for each in api.items("/v1/players", api.admin)]


def test_a_guest_is_still_known_at_a_dispute_about_their_game(database):
    with served(database, open_signup=True) as api:
        guest = visitor(api)
        table = start(guest, name="Bob").url.path
        while offered := buttons(html := own_turn(guest, table)):
            press(guest, table, html, offered[0])
        filed = guest.post(f"{table}/dispute", data={"side": "NS", "complaint": "They signalled."})
        assert filed.url.path.startswith("/disputes/")
        assert 'class="who">Bob<' in filed.text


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
        assert "has run out" in sit(visitor(api), lobby, "N", name="Bob").text
        assert visitor(api).get("/invitations/%00").status_code == 404
        start(host, **FRIENDS)
        assert len(sql(database, "SELECT FROM invitations")) == 1


def test_the_list_of_games_begins_with_ones_own(api):
    assert "No games yet" in visitor(api).get("/games").text
    ann = visitor(api, api.player("<Ann>"))
    table = start(ann).url.path
    assert [each.get("/games").text.count(table) for each in (ann, visitor(api))] == [2, 1]
    assert "<Ann>" not in ann.get("/games").text
