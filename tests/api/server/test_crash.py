import math
import os
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.servers import MELDHALL, eventually, http_client, ok, serve_process

pytestmark = pytest.mark.slow

MOVES = {"passed", "bid_made", "trump_named", "cards_given", "card_played"}


def postgres_pid(folder):
    return int((folder / "postgres/postmaster.pid").read_text().split()[0])


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_after_kill_9_every_acknowledged_move_is_there_and_the_tournament_finishes(tmp_path):
    # The bots stop at `allowed` moves, so that the tournament cannot end between two kills.
    acknowledged, allowed, done = [], 120, threading.Event()

    def play(player):
        with http_client(url) as http:
            http.headers["Authorization"] = f"Bearer {player.token}"
            while not done.is_set():
                eventually(lambda: len(acknowledged) < allowed or done.is_set(), seconds=600)
                try:
                    turns = http.get("/v1/turns?wait=0.5")
                    # The database may die a moment before the server does.
                    for view in [] if turns.status_code == 503 else ok(turns)["items"]:
                        body = {"turn": view["turn"], "move": view["legal"][0]}
                        reply = http.post(f"/v1/games/{view['game']}/moves", json=body)
                        if reply.is_success:
                            acknowledged.append((view["game"], view["seat"], body))
                except httpx.TransportError:
                    done.wait(0.05)

    with ThreadPoolExecutor(4) as bots:
        try:
            with serve_process(tmp_path) as (server, api):
                url, port = api.url, int(api.url.rpartition(":")[2])
                players = [api.player(kind="bot") for _ in range(4)]
                pairs = [[player.id, "house:steady"] for player in players]
                path, _ = api.tournament(pairs, rules={"hands": 4})
                api.post(f"{path}/start")
                playing = [bots.submit(play, player) for player in players]
                eventually(lambda: len(acknowledged) > 60)
                postgres = postgres_pid(tmp_path)
                server.kill()
            eventually(lambda: not is_running(postgres))

            # The second time, the database is killed too, and has to recover.
            allowed = 190
            with serve_process(tmp_path, port) as (server, api):
                eventually(lambda: len(acknowledged) > 150)
                assert api.get(path)["status"] == "running"
                os.kill(postgres_pid(tmp_path), 9)
                server.kill()

            allowed = math.inf
            with serve_process(tmp_path, port) as (server, api):
                eventually(lambda: api.get(path)["status"] == "finished")
                logs = {
                    game["id"]: [
                        event["body"]
                        for event in api.items(f"/v1/games/{game['id']}/events")
                        if event["type"] in MOVES
                    ]
                    for game in api.items("/v1/games")
                }
                eventually(
                    lambda: sum(r["games"] for r in api.items("/v1/ratings/partnerships")) == 6
                )
        finally:
            done.set()
    for bot in playing:
        bot.result()

    assert len(logs) == 3
    for game, seat, body in acknowledged:
        logged = logs[game][body["turn"]]
        assert logged["seat"] == seat
        assert all(logged[key] == value for key, value in body["move"].items() if key != "type")


def test_a_data_folder_serves_one_server_keeps_its_token_private_and_stops_cleanly(tmp_path):
    folder = tmp_path / ("a long name, with spaces " * 5).strip()
    with serve_process(folder) as (server, api):
        assert api.get("/ready") == api.get("/health") == {"status": "ok"}
        assert (folder / "admin.token").stat().st_mode & 0o777 == 0o600
        command = [*MELDHALL, "serve", "--port", "0", "--data", folder]
        second = subprocess.run(command, capture_output=True, text=True, check=False)
        assert (second.returncode, "Another Meldhall is using" in second.stderr) == (2, True)
    assert server.returncode == 0
    assert not (folder / "postgres/postmaster.pid").exists()


def test_a_private_database_that_dies_is_started_again(tmp_path):
    with serve_process(tmp_path) as (_, api):
        player = api.player()
        os.kill(first := postgres_pid(tmp_path), signal.SIGQUIT)
        eventually(lambda: not is_running(first))
        reply = eventually(
            lambda: api.send("GET", "/v1/me", player), lambda r: r.status_code != 503
        )
        assert (ok(reply)["id"], postgres_pid(tmp_path) != first) == (player.id, True)
        eventually(lambda: api.send("GET", "/ready").is_success)


def test_the_environment_can_name_the_database_and_the_token(tmp_path, new_database):
    env = os.environ | {
        "MELDHALL_DATABASE_URL": new_database("template0"),
        "MELDHALL_ADMIN_TOKEN": "the-administrators-token",
    }
    with serve_process(tmp_path, env=env) as (_, api):
        assert api.player().token
    assert list(tmp_path.iterdir()) == []
