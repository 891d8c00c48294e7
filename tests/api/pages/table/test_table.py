import re
from collections import Counter
from html import unescape

import pytest

from meldhall_api.pages.shared.templating import card_name
from meldhall_engine.cards import CARDS
from meldhall_engine.presets import PRESETS
from meldhall_service.store.clock import wall_clock
from tests.support.api.ladders import Ladder
from tests.support.pages.browsers import visitor
from tests.support.pages.table import buttons, cards_in, own_turn, press, start, turn_of
from tests.support.servers import eventually, ok, served


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def seated(api, **fields):
    """A table of people, its page's path, and their browsers by seat."""
    table = api.table("NES" if fields.get("rules") == "auction" else "NESW", **fields)
    return table, f"/games/{table.id}", {s: visitor(api, p) for s, p in table.players.items()}


def mentioned(html):
    """Every kind of card that the page gives away, by drawing, name or code."""
    html = re.sub(r"<head>.*</head>", "", html, flags=re.S)
    codes = re.findall(r"(?<![A-Za-z0-9])([ATKQJ9][SHDC])\d?(?![A-Za-z0-9])", html)
    return set(codes) | {card for card in CARDS if card_name(card) in html}


def known_to(view):
    shown = [card for each in (*view["melds"].values(), *view["tricks"]) for card in each["cards"]]
    return {
        *shown,
        *(card for key in ("hand", "gave", "got", "widow", "trick") for card in view[key]),
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_of_each_preset_is_played_from_its_pages(api, preset):
    ann = visitor(api, api.player("Ann"))
    prompts, highest = set(), {"amount": PRESETS[preset].max_bid}
    # In double-deck, too little meld or no marriage can end a hand before it is played.
    while "lead a" not in prompts:
        path = start(ann, rules=preset).url.path
        while offered := buttons(html := own_turn(ann, path)):
            prompts.add(re.search(r"Your turn: (\w+ \w+)", html)[1])
            assert press(ann, path, html, offered[0], **highest).status_code == 200
    view = api.get(f"/v1{path}")
    assert (view["ending"], view["rated"], view["hand"]) == ("hands", False, [])
    assert view["last_hand"]["last_trick"]
    assert f'href="{path}/hands/{view["last_hand"]["hand"]}"' in html
    assert f'href="{path}/dispute"' in html
    given = {"auction": {"bury 3"}, "double-deck": set()}.get(preset, {"pass 4"})
    assert {"name trump", *given} <= prompts


@pytest.mark.parametrize("rules", ["standard", "auction"])
def test_no_page_has_a_card_that_its_reader_may_not_see(api, rules):
    table, path, people = seated(api, rules=rules)
    readers = people | {None: visitor(api, api.admin)}
    seen = []
    while len((view := table.acting())["tricks"]) < 2:
        for seat, reader in readers.items():
            own = table.view(seat)
            assert set(own["hand"]) <= mentioned(reader.get(path).text) <= known_to(own)
            seen.append((reader, view["turn"], known_to(own)))
        ok(table.send(view, view["legal"][0]))
    for reader, turn, known in seen[::3]:
        html = reader.get(path, params={"turn": turn}).text
        assert (turn_of(html), buttons(html)) == (turn, [])
        assert mentioned(html) <= known


@pytest.mark.smoke
def test_exactly_the_legal_cards_can_be_pressed(api):
    table, path, people = seated(api)
    view = table.play_until(lambda v: 0 < len(v["legal"]) < len(set(v["hand"])) and v["trick"])
    html = people[view["seat"]].get(path).text
    assert set(buttons(html)) == {move["card"] for move in view["legal"]}
    assert Counter(cards_in(html.partition('id="hand"')[2].partition("</ul>")[0])) == Counter(
        view["hand"]
    )


def test_a_move_sent_twice_is_made_once_and_a_stale_one_is_explained(api):
    table, path, people = seated(api)
    player = people[table.acting()["seat"]]
    html = player.get(path).text
    assert [press(player, path, html, "bid").status_code for _ in range(2)] == [200, 200]
    assert len(table.view()["bids"]) == 1
    assert "had moved on" in press(player, path, html, "pass").text


def test_a_refused_pass_keeps_the_cards_that_were_ticked(api):
    table, path, people = seated(api)
    player = people[table.play_until(lambda view: view["phase"] == "pass")["seat"]]
    html = player.get(path).text
    ticked = re.findall(r'name="cards" value="(\w+)"', html)[:3]
    reply = press(player, path, html, "give", cards=ticked)
    assert (reply.status_code, "Give 4 cards, not 3." in reply.text) == (422, True)
    assert re.findall(r'value="(\w+)" checked', reply.text) == ticked


def test_nonsense_and_strangers_are_refused(api):
    table, path, people = seated(api)
    player = people[table.acting()["seat"]]
    for form in (
        {},
        {"turn": "9" * 30, "move": "pass"},
        {"turn": 0, "move": "\0"},
        {"turn": 0, "move": "bid", "amount": "-5"},
        {"turn": 0, "move": "give", "cards": ["\0"]},
        {"turn": 0, "move": "give", "cards": ["AS"] * 99},
    ):
        assert player.post(f"{path}/move", data=form).status_code == 422
    assert player.post(f"{path}/say", data={"remark": "a\0"}).status_code == 422
    assert player.get(path, params={"turn": -1}).status_code == 400
    assert player.get("/games/g_none").status_code == 404
    move = {"turn": 0, "move": "pass"}
    assert visitor(api).post(f"{path}/move", data=move).status_code == 401
    assert visitor(api, api.admin).post(f"{path}/move", data=move).status_code == 403
    assert table.view()["turn"] == 0


def test_a_renege_is_played_after_a_warning_and_called(api):
    table, path, people = seated(api, enforcement="table")
    view = table.play_until(lambda v: 0 < len(v["legal"]) < len(set(v["hand"])) and v["trick"])
    html = people[view["seat"]].get(path).text
    wrong = re.search(r'value="(\w\w)" data-ask="[^"]*would be a renege', html)[1]
    press(people[view["seat"]], path, html, wrong)
    opponents = "EW" if view["seat"] in "NS" else "NS"
    caller = people[table.play_until(lambda v: v["seat"] in opponents)["seat"]]
    html = caller.get(path).text
    assert "call_renege" in buttons(html)
    said = words(press(caller, path, html, "call_renege").text)
    assert f"{view['seat']} reneged at trick {len(view['tricks']) + 1}." in said


def test_bunch_misdeal_and_going_set_are_offered_when_the_rules_allow(api):
    rules = {"preset": "hayward", "misdeal_nines": 5, "hand_limit": 200}
    table, path, people = seated(api, rules=rules)

    def pressed(view, button):
        html = people[view["seat"]].get(path).text
        assert button in buttons(html)
        return words(press(people[view["seat"]], path, html, button).text)

    assert "You said bunch." in pressed(table.acting(), "bunch")
    pressed(table.acting(), "bid")
    view = table.play_until(lambda view: view["phase"] == "play")
    assert "You bid 250 and went set without playing." in pressed(view, "go_set")
    # About one deal in fourteen has five nines in a hand.
    view = table.play_until(lambda view: {"type": "misdeal"} in view["legal"])
    assert "A misdeal was called" in pressed(view, "misdeal")


def test_a_remark_stays_text_and_waits_for_the_end_of_the_hand(api):
    _, path, people = seated(api)
    said = people["N"].post(f"{path}/say", data={"remark": "<i>Lead hearts"}).text
    assert "&lt;i&gt;Lead hearts" in said
    assert "Lead hearts" not in people["S"].get(path).text + visitor(api).get(path).text
    assert "no result" in people["E"].post(f"{path}/cancel").text
    assert "Lead hearts" in people["S"].get(path).text


def test_a_table_in_tens_drops_the_last_zero(api):
    table, path, people = seated(api, rules={"preset": "standard", "scale": "tens"})
    player = people[table.acting()["seat"]]
    html = player.get(path).text
    assert '<option value="250">25<' in html
    assert "You bid 25." in words(press(player, path, html, "bid").text)


def test_catching_up_stops_before_it_costs_a_player_their_time(database):
    now = wall_clock()
    with served(database, lambda: now) as api:
        table, path, people = seated(api, clock={"move_seconds": 20})
        player = people[table.play_until(lambda view: view["turn"] == 2)["seat"]]
        assert "data-ms-left" in player.get(path).text
        assert turn_of(player.get(path, params={"turn": 1}).text) == 1
        now += 4500
        assert turn_of(player.get(path, params={"turn": 1}).text) == 2


def test_a_player_agrees_to_a_rating_from_the_table(api):
    ann, bob = api.player("Ann"), api.player("Bob")
    seats = {"N": ann.id, "E": bob.id, "S": "house:steady", "W": "house:steady"}
    path = f"/games/{api.post('/v1/games', {'seats': seats, 'rated': True}, ann)['id']}"
    client = visitor(api, bob)
    assert "Agree to be rated" in client.get(path).text
    assert "Agree to be rated" not in client.post(f"{path}/accept").text
    assert api.get(f"/v1{path}")["rated"]


def test_a_tournaments_game_leads_back_to_it(api):
    people = [api.player(name) for name in "ABCD"]
    pairs = [[each.id for each in pair] for pair in (people[:2], people[2:])]
    cup, _ = api.tournament(pairs, play="online", format="single_elimination")
    api.post(f"{cup}/start")
    [game] = eventually(lambda: api.items("/v1/games"))
    html = visitor(api, people[0]).get(f"/games/{game['id']}").text
    assert f'href="{cup.removeprefix("/v1")}/me"' in html
    assert "Call the game off" not in html


def test_games_that_share_deals_stay_hidden_until_both_are_over(api):
    ladder = Ladder(api, mode="pairs", trusted=True)
    bot, watcher = ladder.bot(games_at_once=3), visitor(api, api.admin)
    first, second = (game["id"] for game in ladder.deal(bot))
    last_turn = ladder.play(first, bot)["turn"]
    listed = watcher.get("/games").text
    assert (listed.count("Hidden until"), first in listed) == (2, False)
    for params in ({}, {"turn": last_turn - 1}):
        reply = watcher.get(f"/games/{first}", params=params)
        assert (reply.status_code, "playing the same deals" in reply.text) == (403, True)
    ladder.play(second, bot)
    eventually(lambda: first in watcher.get("/games").text)
    assert "Game over" in watcher.get(f"/games/{first}", params={"turn": last_turn - 1}).text
