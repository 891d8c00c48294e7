"""A move that waits is handed its next turn by the commit, and its token is checked there too."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from meldhall_service.accounts import tokens
from meldhall_service.store.batched_lookups import BatchedLookups
from meldhall_service.store.wakeups import Wakeups
from tests.support.servers import PATIENCE_SECONDS, eventually, ok, problem, served, sql

PASS = {"type": "pass"}
# North speaks first, and a bid keeps him in the auction.
NORTH_OPENS = {"rules": {"preset": "standard", "first_dealer": "host"}, "dealer": "W"}
REVOKE = "UPDATE tokens SET revoked_at = 1 WHERE hash = $1"
STORED = """
    SELECT (SELECT count(*) FROM events), (SELECT count(*) FROM refused_cards),
        (SELECT sum(cardinality(devices)) FROM seat_devices)
"""


@pytest.fixture(autouse=True)
def _holders_stay_remembered(monkeypatch):
    monkeypatch.setattr(tokens, "_REMEMBERED_SECONDS", 3600)


def send(api, table, seat, turn, move, **params):
    body, by = {"turn": turn, "move": move}, table.players[seat]
    return api.send("POST", f"{table.path}/moves", by, json=body, params=params)


def bid(amount):
    return {"type": "bid", "amount": amount}


def north_waits(table, is_waiting, others_move):
    """North bids and waits, the others move, and North's reply is returned."""
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(send, table.api, table, "N", 0, bid(250), wait=60)
        eventually(is_waiting.is_set)
        others_move()
        # Any later, and it might have looked only because its time was up.
        return reply.result(timeout=45)


def outbid_north(api, table):
    for turn, (seat, move) in enumerate((("E", bid(260)), ("S", PASS), ("W", PASS)), 1):
        ok(send(api, table, seat, turn, move))


def test_a_round_of_moves_needs_no_query_but_its_commits(api, poll_is_waiting, monkeypatch):
    table = api.table(**NORTH_OPENS)
    hands = {seat: table.view(seat)["hand"] for seat in "NESW"}
    asked, find = [], BatchedLookups.find
    monkeypatch.setattr(BatchedLookups, "find", lambda *key: asked.append(key) or find(*key))
    view = ok(north_waits(table, poll_is_waiting, lambda: outbid_north(api, table)))
    assert asked == []
    assert (view["seat"], view["turn"], view["hand"]) == ("N", 4, hands["N"])
    assert view["legal"] == [PASS, bid(270)]


@pytest.mark.parametrize("newer_tokens", [0, 5])
def test_a_token_revoked_during_the_wait_sees_nothing(api, database, poll_is_waiting, newer_tokens):
    table = api.table(**NORTH_OPENS)
    north = table.players["N"]
    for _ in range(newer_tokens):
        api.post(f"/v1/players/{north.id}/tokens", by=north)

    def revoke_and_move():
        sql(database, REVOKE, tokens.hash_secret(north.token))
        outbid_north(api, table)

    problem(north_waits(table, poll_is_waiting, revoke_and_move), 401, "bad_token")


def test_a_token_with_many_newer_ones_still_gets_its_turn(api, poll_is_waiting):
    table = api.table(**NORTH_OPENS)
    for _ in range(5):
        api.post(f"/v1/players/{table.players['N'].id}/tokens", by=table.players["N"])
    assert ok(north_waits(table, poll_is_waiting, lambda: outbid_north(api, table)))["turn"] == 4


def test_a_token_revoked_just_after_it_was_used_stores_nothing_and_learns_nothing(api, database):
    table, elsewhere = api.table(**NORTH_OPENS), api.table()
    view = table.play_until(
        lambda view: 0 < len(view["legal"]) < len(set(view["hand"])) - 2 and view["trick"]
    )
    mover, turn, legal = table.players[view["seat"]], view["turn"], view["legal"][0]
    renege = next(
        {"type": "play", "card": c}
        for c in view["hand"]
        if c[1] != view["trick"][0][1] and {"type": "play", "card": c} not in view["legal"]
    )
    for path, body, has_sat_down in (
        (table.path, {"turn": turn, "move": legal}, True),
        (table.path, {"turn": turn, "move": legal}, False),
        (table.path, {"turn": turn, "move": renege}, True),
        (table.path, {"turn": turn + 1, "move": legal}, True),
        (table.path, {"turn": "NESW".index(view["seat"]), "move": PASS}, True),
        (table.path, {"turn": "five"}, True),
        (elsewhere.path, {"turn": 0, "move": PASS}, True),
        ("/v1/games/g_none", {"turn": 0, "move": PASS}, True),
    ):
        for params in ({}, {"wait": 5}):
            by = mover._replace(token=api.post(f"/v1/players/{mover.id}/tokens", by=mover)["token"])
            api.get(table.path if has_sat_down else "/v1/me", by)
            sql(database, REVOKE, tokens.hash_secret(by.token))
            assert tokens.cached_holder(api.service, by.token)
            before = sql(database, STORED)
            reply = api.send("POST", f"{path}/moves", by, json=body, params=params)
            problem(reply, 401, "bad_token")
            assert sql(database, STORED) == before
            assert not tokens.cached_holder(api.service, by.token)
    ok(table.send(view, legal))


@pytest.mark.slow
def test_a_turn_made_on_another_worker_arrives_though_no_wake_up_does(database, monkeypatch):
    waiting = threading.Event()
    monkeypatch.setattr(Wakeups, "_patience", lambda _: waiting.set() or 0.05)
    with served(database) as one, served(database) as other:
        table = one.table(**NORTH_OPENS)
        view = ok(north_waits(table, waiting, lambda: outbid_north(other, table)))
        assert (view["turn"], view["legal"]) == (4, [PASS, bid(270)])


@pytest.mark.slow
def test_a_stream_skips_no_event_that_it_was_not_woken_for(database, poll_is_waiting):
    with served(database) as one, served(database) as other:
        table = one.table(**NORTH_OPENS)
        headers = {"Accept": "text/event-stream"}
        with one.http.stream("GET", f"{table.path}/events", headers=headers) as stream:
            assert poll_is_waiting.wait(PATIENCE_SECONDS)
            ok(send(one, table, "N", 0, bid(250)))
            outbid_north(other, table)
            ok(send(one, table, "N", 4, PASS))
            one.post(f"{table.path}/cancel", by=table.players["N"])
            ids = [int(line[4:]) for line in stream.iter_lines() if line.startswith("id: ")]
    ((stored,),) = sql(database, "SELECT count(*) FROM events WHERE stream = $1", table.id)
    assert ids == list(range(1, stored + 1))
