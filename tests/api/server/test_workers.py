import json
import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_service.store import relay, wakeups
from meldhall_service.store.clock import wall_clock
from tests.support.servers import (
    PATIENCE_SECONDS,
    eventually,
    http_client,
    ok,
    problem,
    serve_process,
    served,
    sql,
)
from tests.support.socket_proxy import proxy_to


def metric(api, name):
    text = api.send("GET", "/metrics").text
    return sum(float(value) for value in re.findall(rf"^meldhall_{name}\S* (\S+)$", text, re.M))


def wait_for_redis(*workers):
    eventually(lambda: all(each.service.relay.is_up for each in workers))


@pytest.fixture
def _patient_with_redis(monkeypatch):
    """Or on a busy machine, a slow answer would pass for an outage."""
    monkeypatch.setattr(relay, "_TIMEOUT_SECONDS", PATIENCE_SECONDS)


@contextmanager
def two_workers(database, redis_url, now=wall_clock, **settings):
    with (
        served(database, now, redis_url=redis_url, **settings) as one,
        served(database, now, redis_url=redis_url, **settings) as other,
    ):
        wait_for_redis(one, other)
        yield one, other


def move_here_and_hear_there(one, other, poll_is_waiting):
    """The turn that a poll on the other worker was waiting for."""
    table = one.table()
    view = table.acting()
    waiter = table.players["NESWN"["NESW".index(view["seat"]) + 1]]
    poll_is_waiting.clear()
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(other.get, "/v1/turns", waiter, wait=60)
        eventually(poll_is_waiting.is_set)
        ok(table.send(view, view["legal"][0]))
        # Any later, and the poll might have looked only because its time was up.
        return poll.result(timeout=45)["items"][0]["turn"]


@pytest.mark.usefixtures("_patient_with_redis")
def test_a_move_on_one_worker_wakes_a_poll_on_another(database, redis_url, poll_is_waiting):
    with two_workers(database, redis_url) as workers:
        assert move_here_and_hear_there(*workers, poll_is_waiting) == 1


@pytest.mark.parametrize("fault", ["shut", "stuck"])
def test_play_goes_on_without_redis_and_uses_it_again_when_it_is_back(
    database, redis_url, fault, monkeypatch, request
):
    looks_again_in, waiting = wakeups.Wakeups._patience, threading.Event()
    monkeypatch.setattr(
        wakeups.Wakeups, "_patience", lambda self: waiting.set() or looks_again_in(self)
    )
    with proxy_to(redis_url) as proxy, two_workers(database, proxy.url) as workers:
        proxy.state = fault
        assert move_here_and_hear_there(*workers, waiting) == 1
        eventually(lambda: metric(workers[0], "workers_on_redis") == 0)
        eventually(lambda: not any(each.service.relay.is_up for each in workers))
        proxy.state = "open"
        wait_for_redis(*workers)
        eventually(lambda: metric(workers[0], "workers_on_redis") == 1)
        assert move_here_and_hear_there(*workers, request.getfixturevalue("poll_is_waiting")) == 1


@pytest.mark.parametrize("fault", ["shut", "stuck"])
def test_without_the_database_requests_get_503_and_nobody_loses_time(database, fault):
    with proxy_to(database) as proxy, served(proxy.url) as api:
        table = api.table(clock={"move_seconds": 600, "bank_seconds": 0})
        view = table.acting()
        proxy.state = fault
        if fault == "shut":
            eventually(lambda: api.send("GET", "/ready").status_code == 503)
        # The first may be caught in the hang. The rest are turned away at the door.
        for _ in range(20):
            refused = table.send(view, view["legal"][0])
            problem(refused, 503, "unavailable")
        assert (refused.headers["retry-after"], metric(api, "database_up")) == ("1", 0)
        assert [api.send("GET", path).status_code for path in ("/health", "/ready")] == [200, 503]
        # A shorter gap between heartbeats is no outage.
        eventually(lambda: wall_clock() - sql(database, "SELECT at FROM heartbeat")[0][0] > 2000)
        proxy.state = "open"
        eventually(lambda: api.send("GET", table.path).is_success)
        eventually(lambda: table.view()["deadline"] > view["deadline"])
        ok(table.send(view, view["legal"][0]))


@pytest.mark.usefixtures("_patient_with_redis")
def test_a_rate_limit_holds_across_workers(database, redis_url):
    moment = wall_clock() // 10_000 * 10_000 + 3000
    with two_workers(database, redis_url, lambda: moment, rate_limit=3) as (one, other):
        eager, calm = one.player(), one.player()
        replies = [api.send("GET", "/v1/me", eager) for _ in range(20) for api in (one, other)]
        assert [reply.status_code for reply in replies] == [200] * 30 + [429] * 10
        problem(replies[-1], 429, "rate_limited")
        assert replies[-1].headers["retry-after"] == "7"
        assert other.send("GET", "/v1/me", calm).is_success
        moment += 7000
        assert other.send("GET", "/v1/me", eager).is_success


def test_guessing_is_limited_by_address_and_locks_no_player_out(database):
    moment = wall_clock()
    with served(database, lambda: moment) as api:
        player = api.player()

        def try_(token, address="192.0.2.1"):
            headers = {"Authorization": f"Bearer {token}", "X-Forwarded-For": address}
            return api.send("GET", "/v1/players", None, headers).status_code

        assert {try_("mh_" + "revoked" * 6) for _ in range(30)} == {401}
        assert [try_(f"guess {number}") for number in range(21)] == [401] * 19 + [429] * 2
        assert (try_(player.token), try_(api.admin.token)) == (200, 429)
        assert try_(api.admin.token, "192.0.2.2") == 200


def test_a_job_that_fails_blocks_no_other_and_stays(api, database):
    sql(database, "INSERT INTO outbox (kind, payload) VALUES ('from_the_future', '{}')")
    path, _ = api.tournament([["house:steady"] * 2] * 2, rules={"hands": 1})
    api.post(f"{path}/start")
    eventually(lambda: api.get(path)["status"] == "finished")
    eventually(lambda: sql(database, "SELECT max(attempts) FROM outbox")[0][0] > 1)
    assert metric(api, "jobs_failing") == 1


def test_metrics_are_for_the_administrator_or_a_scraper(database):
    with served(database, metrics_token="scraper") as api:
        problem(api.send("GET", "/metrics", None), 401, "bad_token")
        problem(api.send("GET", "/metrics", api.player(director=True)), 403, "not_admin")
        assert api.send("GET", "/metrics", None, {"Authorization": "Bearer scraper"}).is_success


def test_several_workers_share_metrics_outlive_a_kill_and_stop_with_streams_open(
    database, tmp_path
):
    env = {"MELDHALL_DATABASE_URL": database, "MELDHALL_WORKERS": "2", "MELDHALL_LOG": "json"}
    log = tmp_path / "log"

    def lines():
        return [json.loads(line) for line in log.read_text().splitlines()]

    def who_answers():
        reply = http_client(api.url).get("/v1/players", headers={"Connection": "close"})
        id_ = reply.headers["x-request-id"]
        return next(line["worker"] for line in lines() if line.get("request_id") == id_)

    with log.open("w") as stderr, serve_process(tmp_path, 0, os.environ | env, stderr) as started:
        server, api = started
        eventually(lambda: metric(api, "workers_on_redis") == 2)
        # A worker that is stopped accepts nothing, so each is sure to answer once.
        first = who_answers()
        os.kill(first, signal.SIGSTOP)
        assert who_answers() != first
        os.kill(first, signal.SIGKILL)
        eventually(lambda: any("Starting another" in line["message"] for line in lines()))
        api.http = http_client(api.url)
        eventually(lambda: metric(api, "workers_on_redis") == 2)
        assert metric(api, 'request_seconds_count{method="GET",route="/v1/players",') == 2

        table = api.table()
        view = table.acting()
        refused = table.send(view, {"type": "play", "card": view["hand"][0]})
        link = api.post("/v1/sign-in-links", {})["url"]
        assert api.http.get(link).is_success
        headers = {"Accept": "text/event-stream"}
        with api.http.stream("GET", f"{table.path}/events", headers=headers) as stream:
            server.terminate()
            assert b"retry" in stream.read()
        assert server.wait() == 0

    (line,) = [
        each for each in lines() if each.get("request_id") == refused.headers["x-request-id"]
    ]
    assert (line["status"], line["game"]) == (refused.status_code, table.id)
    assert not any(secret in log.read_text() for secret in ("mh_", link.rpartition("/")[2]))
    assert {line["level"] for line in lines()} == {"info", "warning"}


@pytest.mark.parametrize("name", ["LOG", "RATE_LIMIT", "REDIS_URL", "TRUSTED_PROXIES"])
def test_a_bad_setting_is_named(name, tmp_path):
    command = ["serve", "--port", "0", "--data", str(tmp_path)]
    done = CliRunner().invoke(main, command, env={f"MELDHALL_{name}": "lots"})
    assert (done.exit_code, f"MELDHALL_{name}" in done.stderr) == (2, True)
