"""Live servers, in a thread or a process, and a small client for them."""

import asyncio
import queue
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import asyncpg
import httpx

from meldhall_api.server.app import create_app
from meldhall_api.server.http_server import listen, serving
from meldhall_service.lifecycle import open_context
from meldhall_service.runtime.settings import Settings
from meldhall_service.store.clock import Clock

ADMIN_TOKEN = "the-administrators-token"
MELDHALL = [sys.executable, "-m", "meldhall_api"]
# For whatever should happen at once. Only a test that fails waits this long, so it suits the
# busiest of machines.
PATIENCE_SECONDS = 120
# Building one takes longer than most tests do.
_spare_apps = []


class Player(NamedTuple):
    id: str
    token: str


def http_client(url, **options):
    """A patient client for a local server, without the certificates that are slow to load."""
    usual = {"timeout": PATIENCE_SECONDS, "trust_env": False, "verify": False}
    return httpx.Client(base_url=url, **usual | options)


class Api:
    """Calls are the administrator's unless they say `by`; `by=None` sends no token."""

    def __init__(self, url, admin_token=ADMIN_TOKEN):
        self.url = url
        self.admin = Player("admin", admin_token)
        self.http = http_client(url)

    def send(self, method, path, by="admin", headers=(), **options):
        by = self.admin if by == "admin" else by
        token = {"Authorization": f"Bearer {by.token}"} if by else {}
        return self.http.request(method, path, headers=token | dict(headers), **options)

    def get(self, path, by=None, **params):
        return ok(self.send("GET", path, by, params=params or None))

    def post(self, path, body=None, by="admin"):
        return ok(self.send("POST", path, by, json=body))

    def items(self, path, by=None, **params):
        return self.get(path, by, limit=1000, **params)["items"]

    def player(self, name="Player", **fields):
        added = self.post("/v1/players", {"name": name} | fields)
        return Player(added["id"], added["token"])

    def table(self, seats="NESW", by="admin", **fields):
        """A game with a new player in each of `seats`, and house bots in the rest."""
        players = {seat: self.player(seat) for seat in seats}
        chairs = "NES" if fields.get("rules") == "auction" else "NESW"
        ids = {seat: players[seat].id if seat in players else "house:steady" for seat in chairs}
        return Table(self, self.post("/v1/games", {"seats": ids} | fields, by)["id"], players)

    def tournament(self, partnerships, by="admin", **fields):
        path = f"/v1/tournaments/{self.post('/v1/tournaments', {'name': 'Cup'} | fields, by)['id']}"
        entrants = [self.post(f"{path}/entrants", {"players": p}, by)["id"] for p in partnerships]
        return path, entrants


class Table:
    def __init__(self, api, game, players):
        self.api, self.id, self.players = api, game, players
        self.path = f"/v1/games/{game}"

    def view(self, seat=None):
        return self.api.get(self.path, self.players.get(seat))

    def acting(self):
        """The view of the next player to act, or the spectator's once the game is over."""
        return eventually(
            lambda: self.view(self.view()["to_act"]), lambda v: v["legal"] or v["phase"] == "over"
        )

    def send(self, view, move, **params):
        body = {"turn": view["turn"], "move": move}
        by = self.players[view["seat"]]
        return self.api.send("POST", f"{self.path}/moves", by, json=body, params=params)

    def play_until(self, done, choose=lambda view: view["legal"][0]):
        while not done(view := self.acting()):
            ok(self.send(view, choose(view)))
        return view

    def events(self, seat=None):
        return self.api.items(f"{self.path}/events", self.players.get(seat))


def ok(reply):
    assert reply.is_success, reply.text
    return reply.json() if reply.content else None


def problem(reply, status, code):
    assert reply.headers["content-type"] == "application/problem+json"
    body = reply.json()
    assert (reply.status_code, body["status"], body["code"]) == (status, status, code), body
    return body


def pauses(seconds=PATIENCE_SECONDS):
    """How long to pause between looks: longer as the wait goes on, until the time is up."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < seconds:
        yield min(0.01 + waited / 5, 0.25)


def eventually(look, good=bool, seconds=PATIENCE_SECONDS):
    """Look until what is seen is good, and return it."""
    for pause in pauses(seconds):
        if good(seen := look()):
            return seen
        time.sleep(pause)
    raise AssertionError(f"After {seconds} seconds, it is still {seen!r}")


def is_listening(socket_file):
    """A socket's file is there a moment before its program listens, so only connecting tells."""
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(socket_file)) == 0


def sql(url, statement, *arguments):
    async def run():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetch(statement, *arguments)
        finally:
            await connection.close()

    # In a thread of its own, so that async tests can call it too.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, run()).result()


@contextmanager
def served(database, now=None, clock=None, **settings):
    """Run a server in a thread, and give its client. `api.service` is the server's own state.

    `now` gives the true time: when it jumps, that time has really passed.
    """
    clock = Clock(now, now) if now else clock
    started, stop = queue.Queue(), threading.Event()

    async def serve():
        app = _spare_apps.pop() if _spare_apps else create_app(None)
        with listen("127.0.0.1", 0) as listener:
            async with (
                open_context(database, ADMIN_TOKEN, clock, Settings(**settings)) as app.state.ctx,
                serving(app, listener) as url,
            ):
                started.put((url, app.state.ctx))
                await asyncio.to_thread(stop.wait)
        _spare_apps.append(app)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(asyncio.run, serve())
        # A server that cannot start says why at once, from `result` below.
        running.add_done_callback(lambda _: started.put(None))
        try:
            url, service = started.get(timeout=PATIENCE_SECONDS)
            api = Api(url)
            api.service = service
            with api.http:
                yield api
        finally:
            stop.set()
            running.result()


@contextmanager
def serve_process(folder, port=0, env=None, stderr=None):
    """`meldhall serve`, as a user runs it."""
    command = [*MELDHALL, "serve", "--port", str(port), "--data", str(folder)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=stderr, text=True, env=env
    ) as process:
        try:
            greeting = process.stdout.readline() + process.stdout.readline()
            kept = folder / "admin.token"
            token = kept.read_text().strip() if kept.exists() else ADMIN_TOKEN
            api = Api(re.search(r"http://\S+", greeting)[0], token)
            with api.http:
                yield process, api
        finally:
            process.terminate()
