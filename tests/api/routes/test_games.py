import json
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from msgspec import convert, to_builtins

from meldhall_engine.bots import steady
from meldhall_engine.game import View
from meldhall_engine.presets import PRESETS
from tests.support.servers import Table, eventually, ok, problem, served, sql
from tests.support.service import check_database

PASS = {"type": "pass"}
HOUSE = dict.fromkeys("NESW", "house:steady")


def over(view):
    return view["phase"] == "over"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_bot_that_posts_back_a_legal_move_finishes_a_game_in_one_request_a_move(
    api, database, preset
):
    table = api.table("N", rules=preset)
    view = table.acting()
    while not over(view):
        view = ok(table.send(view, view["legal"][0], wait=30))
    assert view["winner"] in view["scores"]
    assert check_database(database)[table.id].scores == view["scores"]
    assert api.items("/v1/games", player=table.players["N"].id)[0]["winner"] == view["winner"]


def test_a_game_keeps_its_whole_rule_set_which_can_be_posted_back(api):
    choice = {"preset": "hayward", "target": 500, "meld": {"run": 250, "pinochle": [40, 80]}}
    rules = api.table(rules=choice, dealer="W").view()["rules"]
    assert (rules["target"], rules["go_set"], rules["meld"]["run"]) == (500, True, [250, 500])
    assert api.table(rules=rules).view()["rules"] == rules


def test_requests_racing_for_one_turn_give_one_event(api):
    table = api.table()
    view, before = table.acting(), len(table.events())
    bids = [{"type": "bid", "amount": amount} for amount in range(250, 410, 10)]
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda bid: table.send(view, bid), bids))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 15
    (event,) = table.events()[before:]
    assert replies[bids.index({"type": "bid", "amount": event["body"]["amount"]})].is_success


@pytest.mark.smoke
def test_a_retried_move_succeeds_and_adds_nothing_however_late(api):
    table = api.table(rules={"hands": 1})
    view = table.play_until(lambda view: view["phase"] == "pass")
    give = view["legal"][0]
    with ThreadPoolExecutor(4) as pool:
        assert {r.status_code for r in pool.map(table.send, [view] * 4, [give] * 4)} == {200}
    table.play_until(over)
    events = table.events()
    assert [event["type"] for event in events].count("cards_given") == 2
    assert over(ok(table.send(view, give | {"cards": give["cards"][::-1]})))
    problem(table.send(view, PASS), 409, "game_over")
    someone_else = "N" if view["seat"] != "N" else "S"
    problem(table.send(view | {"seat": someone_else}, give), 409, "game_over")
    assert table.events() == events


def with_a_choice_to_renege(view):
    return view["trick"] and len(view["legal"]) < len(set(view["hand"]))


def illegal_card(view):
    plays = [{"type": "play", "card": card} for card in view["hand"]]
    return next(play for play in plays if play not in view["legal"])


def test_an_illegal_card_is_refused_with_its_reason_and_noted_once_outside_the_game(api, database):
    table = api.table()
    view = table.play_until(with_a_choice_to_renege)
    events = table.events()
    for _ in range(2):
        refused = problem(table.send(view, illegal_card(view)), 422, "illegal_move")
    assert refused["reason"].startswith("must_")
    assert refused["legal"] == view["legal"]
    assert table.events() == events
    noted = sql(database, "SELECT player, reason FROM refused_cards")
    assert [tuple(row) for row in noted] == [(table.players[view["seat"]].id, refused["reason"])]


def test_at_a_table_game_the_card_is_taken_and_the_renege_is_proved_after_the_hand(api):
    table = api.table(enforcement="table")
    view = table.play_until(with_a_choice_to_renege)
    ok(table.send(view, illegal_card(view)))
    (renege,) = table.play_until(lambda view: view["last_hand"])["last_hand"]["reneges"]
    assert (renege["seat"], renege["card"]) == (view["seat"], illegal_card(view)["card"])
    assert renege["proof"]["card"] in view["hand"]


def test_a_caller_with_two_seats_says_which(api):
    player = api.player()
    game = api.post("/v1/games", {"seats": HOUSE | {"N": player.id, "S": player.id}}, player)
    table = Table(api, game["id"], {"N": player, "S": player})
    assert [api.get(table.path, player, seat=seat)["seat"] for seat in "NS"] == ["N", "S"]
    problem(api.send("GET", table.path, player, params={"seat": "E"}), 403, "not_your_seat")
    view, seats = table.acting(), set()
    while not view["last_hand"]:
        seats.add(view["seat"])
        view = ok(table.send(view, view["legal"][0], seat=view["seat"], wait=30))
    assert seats == {"N", "S"}


def test_a_long_poll_waits_for_the_turn_and_its_cursor_gives_only_news(api, poll_is_waiting):
    table = api.table(rules={"hands": 1, "first_dealer": "host"}, dealer="W")
    east = table.players["E"]
    began = time.monotonic()
    empty = api.get("/v1/turns", east, wait=0.2)
    assert empty["items"] == []
    assert time.monotonic() - began >= 0.2

    poll_is_waiting.clear()
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(api.get, "/v1/turns", east, wait=60, after=empty["next"])
        eventually(poll_is_waiting.is_set)
        ok(table.send(table.view("N"), PASS))
        turns = waiting.result()
    assert turns["items"] == [table.view("E")] == api.items("/v1/turns", east)
    assert api.items("/v1/turns", east, after=turns["next"]) == []

    table.play_until(over)
    ended = api.get("/v1/turns", east, after=turns["next"])
    assert [(view["seat"], view["phase"]) for view in ended["items"]] == [("E", "over")]
    assert api.items("/v1/turns", east) == api.items("/v1/turns", east, after=ended["next"]) == []


def test_turns_in_many_games_come_a_page_at_a_time(api):
    player = api.player()
    terms = {"seats": HOUSE | {"N": player.id}, "rules": "hayward", "dealer": "W"}
    games = [api.post("/v1/games", terms)["id"] for _ in range(5)]
    first = api.get("/v1/turns", player, limit=3)
    second = api.get("/v1/turns", player, limit=3, after=first["next"])
    assert [view["game"] for view in first["items"] + second["items"]] == games


def test_events_come_in_pages_and_a_finished_hand_is_open_to_all(api):
    table = api.table()
    assert sum(event["sealed"] for event in table.events()) == 6
    table.play_until(lambda view: view["last_hand"])
    first = api.get(f"{table.path}/events", limit=20)
    assert first["items"] + api.items(f"{table.path}/events", after=first["next"]) == table.events()
    assert [event["type"] for event in first["items"] if event["sealed"]] == ["secret_committed"]


def stream(api, table, by=None, **headers):
    headers |= {"Accept": "text/event-stream"} | (
        {"Authorization": f"Bearer {by.token}"} if by else {}
    )
    with api.http.stream("GET", f"{table.path}/events", headers=headers) as reply:
        assert reply.headers["content-type"].startswith("text/event-stream")
        for line in reply.iter_lines():
            if line.startswith("id: "):
                version = int(line[4:])
            elif line.startswith("data: "):
                assert json.loads(line[6:])["version"] == version
                yield json.loads(line[6:])


def test_an_event_stream_is_live_unbroken_resumable_and_ends_with_the_game(api):
    table = api.table(rules={"hands": 1})
    live = stream(api, table)
    seen = [next(live)]
    table.play_until(over)
    seen += live
    assert [event["hash"] for event in seen] == [event["hash"] for event in table.events()]
    assert list(stream(api, table, **{"Last-Event-ID": "40"})) == table.events()[40:]
    finished = {"Accept": "text/event-stream", "Last-Event-ID": str(len(seen))}
    assert api.send("GET", f"{table.path}/events", headers=finished).status_code == 204


def test_a_stream_ends_when_its_token_is_revoked(api):
    table = api.table()
    north = table.players["N"]
    live = stream(api, table, north)
    assert [next(live) for _ in table.events()] == table.events("N")
    tokens = f"/v1/players/{north.id}/tokens"
    table.players["N"] = north._replace(token=api.post(tokens)["token"])
    ok(api.send("DELETE", f"{tokens}/{api.items(tokens, north)[0]['id']}"))
    ok(table.send(table.acting(), PASS))
    assert list(live) == []


def test_an_open_stream_does_not_hold_up_a_shutdown(database):
    with ThreadPoolExecutor(1) as pool:
        with served(database) as api:
            table = api.table()
            reader = type(api)(api.url)
            live = stream(reader, table)
            next(live)
            rest = pool.submit(list, live)
        # A stream that had been cut off instead would raise here.
        assert len(rest.result()) == 8


def test_the_clock_moves_for_an_absent_player_twice_and_then_forfeits(api, stopped_clock):
    table = api.table("N", clock={"move_seconds": 1, "bank_seconds": 0}, rated=True)
    view = table.acting()
    assert view["deadline"].endswith("Z")
    ok(table.send(view, view["legal"][0]))
    end = stopped_clock.run_until(table.view, over)
    assert (end["ending"], end["winner"], end["clock"]["timeouts"]["N"]) == ("abandoned", "EW", 3)
    events = table.events()
    marked = [events[n + 1] for n, event in enumerate(events) if event["type"] == "timed_out"]
    assert [(e["actor"], e["body"].get("seat")) for e in marked[:2]] == [("clock", "N")] * 2
    best, worst = eventually(lambda: api.items("/v1/ratings/players", pool="mixed"))
    assert (best["players"], worst["names"]) == (["house:steady"], ["N"])


@pytest.mark.parametrize("accepts", [True, False])
def test_a_players_own_game_is_rated_only_if_every_seat_accepts(api, database, accepts):
    host, guest = api.player(), api.player()
    terms = {"seats": HOUSE | {"N": host.id, "E": guest.id}, "rated": True}
    table = Table(api, api.post("/v1/games", terms, host)["id"], {"N": host, "E": guest})
    assert (table.view()["rated"], table.view()["must_accept"]) == (False, ["E"])
    if accepts:
        assert api.post(f"{table.path}/accept", by=guest)["rated"]
    # Play that is any worse can take scores of hands to reach the target.
    table.play_until(over, lambda v: to_builtins(steady.choose(convert(v, View), Random(0))))
    eventually(lambda: not sql(database, "TABLE outbox"))
    assert len(api.items("/v1/ratings/partnerships")) == (2 if accepts else 0)


def test_a_player_cannot_rate_a_game_whose_rules_they_wrote(api):
    player = api.player()
    terms = {"seats": HOUSE | {"N": player.id}, "rated": True, "rules": {"min_bid": 2000}}
    problem(api.send("POST", "/v1/games", player, json=terms), 403, "not_director")


def test_a_player_can_walk_away_from_a_game_unless_it_is_rated(api):
    casual, rated = api.table(), api.table(rated=True)
    problem(api.send("POST", f"{casual.path}/cancel", rated.players["N"]), 403, "cannot_cancel")
    assert api.post(f"{casual.path}/cancel", by=casual.players["N"])["ending"] == "cancelled"
    assert [api.items("/v1/turns", player) for player in casual.players.values()] == [[]] * 4
    problem(api.send("POST", f"{rated.path}/cancel", rated.players["N"]), 403, "cannot_cancel")
    assert api.post(f"{rated.path}/cancel")["ending"] == "cancelled"


def test_a_long_poll_gives_no_cards_to_a_token_revoked_while_it_waited(api, poll_is_waiting):
    player = api.player()
    tokens = f"/v1/players/{player.id}/tokens"
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(api.send, "GET", "/v1/turns?wait=60", player)
        eventually(poll_is_waiting.is_set)
        ok(api.send("DELETE", f"{tokens}/{api.items(tokens, api.admin)[0]['id']}"))
        api.post("/v1/games", {"seats": HOUSE | {"N": player.id}})
        problem(waiting.result(), 401, "bad_token")


@pytest.mark.parametrize("table_talk", [False, True])
def test_a_remark_is_on_the_record_and_without_table_talk_waits_for_the_hand(
    api, database, table_talk
):
    table = api.table(rules={"table_talk": table_talk})
    remarks, before = f"{table.path}/remarks", table.events("S")

    def heard(seat):
        return [(r["seat"], r["text"]) for r in api.items(remarks, table.players.get(seat))]

    api.post(remarks, {"text": "What did you have in hearts?"}, table.players["N"])
    said = [("N", "What did you have in hearts?")]
    assert heard("N") == said
    if not table_talk:
        # The job that would log it is parked, where no worker takes it.
        assert sql(database, "SELECT waits_for IS NOT NULL FROM outbox") == [(True,)]
        assert (heard("S"), heard(None), table.events("S")) == ([], [], before)
        table.play_until(lambda view: view["last_hand"])
    assert heard("S") == heard(None) == said
    (logged,) = eventually(lambda: [e for e in table.events() if e["type"] == "remark_made"])
    assert (logged["body"]["hand"], "hearts" in str(logged)) == (1, False)
