"""An account that is over its share waits, and nobody else does."""

import asyncio
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from meldhall_service.accounts import players
from meldhall_service.ratings import leaderboards
from meldhall_service.runtime import fair_shares
from tests.support.servers import Player, eventually


def open_requests(api):
    metrics = api.send("GET", "/metrics").text
    return float(metrics.partition("\nmeldhall_open_requests ")[2].split()[0])


@pytest.fixture
def slow_me(monkeypatch):
    """`/v1/me` notes who has begun, and then waits for the gate."""
    begun, gate, me = [], threading.Event(), players.me

    async def held(ctx, caller):
        begun.append(caller.id)
        while not gate.is_set():
            await asyncio.sleep(0.01)
        return await me(ctx, caller)

    monkeypatch.setattr(players, "me", held)
    yield begun, gate
    gate.set()


def test_an_account_has_four_requests_answered_at_once_and_holds_up_nobody_else(api, slow_me):
    (begun, gate), ann, bob = slow_me, api.player(), api.player()
    bot = Player(**api.post("/v1/players", {"name": "Bot", "kind": "bot"}, ann))
    with ThreadPoolExecutor(9) as pool:
        replies = [pool.submit(api.get, "/v1/me", by) for by in (ann, bot) * 4]
        eventually(lambda: open_requests(api) >= 8 and len(begun) >= 4)
        replies.append(pool.submit(api.get, "/v1/me", bob))
        eventually(lambda: bob.id in begun)
        waited = len(begun)
        # A move or a poll takes no place.
        assert api.get("/v1/turns", ann)["items"] == []
        gate.set()
    assert (waited, len([each.result() for each in replies])) == (5, 9)


def test_a_request_is_dropped_if_its_caller_hangs_up_while_it_waits(api, slow_me):
    (begun, _), ann = slow_me, api.player()
    request = f"GET /v1/me HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ann.token}\r\n\r\n"
    lines = [socket.create_connection(("127.0.0.1", httpx.URL(api.url).port)) for _ in range(20)]
    for line in lines:
        line.sendall(request.encode())
    eventually(lambda: open_requests(api) >= 20 and len(begun) == 4)
    for line in lines:
        line.close()
    eventually(lambda: open_requests(api) <= 5)


@pytest.mark.parametrize("in_a_thread", [False, True])
def test_a_requests_work_is_charged_to_its_account(api, monkeypatch, in_a_thread):
    charged, me = [], players.me

    def work():
        until = time.thread_time() + 0.05
        while time.thread_time() < until:
            pass

    async def working(ctx, caller):
        await asyncio.to_thread(work) if in_a_thread else work()
        return await me(ctx, caller)

    ann = api.player()
    monkeypatch.setattr(players, "me", working)
    monkeypatch.setattr(fair_shares.Share, "charge", lambda _, seconds: charged.append(seconds))
    api.get("/v1/me", ann)
    eventually(lambda: sum(charged) >= 0.05)


def test_a_ratings_spreadsheet_is_written_by_another_process(api, monkeypatch):
    api.post("/v1/ratings/pools", {"name": "club", "model": "elo"})
    games = 'Date,Winners,Losers\n2024-01-05,"=Ann & Zoë",Cy & Di\n'
    api.send("POST", "/v1/ratings/pools/club/results", content=games).raise_for_status()
    monkeypatch.delattr(leaderboards, "to_csv")
    sheet = api.send("GET", "/v1/ratings/players.csv", None).content.decode("utf-8-sig")
    rows = {tuple(line.split(",")[1:6]) for line in sheet.splitlines()[1:]}
    # Half of Elo's step of 32, each way.
    ratings = {"'=Ann": "1516.0", "Zoë": "1516.0", "Cy": "1484.0", "Di": "1484.0"}
    assert rows == {(name, rating, "", "1", "yes") for name, rating in ratings.items()}
