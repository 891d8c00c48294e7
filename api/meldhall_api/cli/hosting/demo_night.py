"""Eight partnerships of bots play a knockout through the HTTP API. One of them cheats, once."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from random import SystemRandom
from typing import Any

import click
import msgspec

from meldhall_api.cli.shared.output import print_json, print_table, progress_bar
from meldhall_api.cli.shared.remote import Json
from meldhall_client import Client
from meldhall_engine.bots import steady
from meldhall_engine.game import View
from meldhall_engine.game.events import HandScored, RenegeFound
from meldhall_engine.hand.reneges import describe_renege
from meldhall_engine.moves import Move, Play

_PARTNERSHIPS = ("Aces", "Kings", "Queens", "Jacks", "Dix", "Roundhouse", "Pinochle", "Renegades")
_CHEAT = "Renegades 1"
# Short, since a bot sees that the night is over only between requests.
_WAIT_SECONDS = 0.5


class _Bot:
    """Plays as the house bot `steady` does, but from outside, as any author's bot would."""

    def __init__(self, token: str, cheats: bool) -> None:
        self._token, self._cheats = token, cheats

    def play(self, url: str, stop: threading.Event) -> None:
        # Not `Client.play`, which takes two requests a move so as to play many games at once.
        with Client(url, self._token) as client:
            while not stop.is_set():
                for waiting in client.request("GET", "/v1/turns", wait=_WAIT_SECONDS)["items"]:
                    view = msgspec.convert(waiting, View)
                    while view.legal and not stop.is_set():
                        path = f"/v1/games/{view.game}/moves"
                        body = {"turn": view.turn, "move": self._choose(view)}
                        reply = client.request("POST", path, body, wait=_WAIT_SECONDS)
                        view = msgspec.convert(reply, View)

    def _choose(self, view: View) -> Move:
        if self._cheats and view.phase == "play":
            for card in view.hand:
                if Play(card) not in view.legal:
                    self._cheats = False
                    return Play(card)
        return steady.choose(view, SystemRandom())


class _DemoNight:
    """The demo's director, who sets up the tournament, waits for its end and gathers the report."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._path = ""
        self._bots: list[_Bot] = []
        self._names: dict[str, str] = {}

    def set_up(self) -> None:
        terms = {"name": "Demo night", "enforcement": "table"}
        made = self._post("/v1/tournaments", terms | {"rules": {"hands": 4}})
        self._path = f"/v1/tournaments/{made['id']}"
        for partnership in _PARTNERSHIPS:
            players = [self._add_bot(f"{partnership} {number}") for number in (1, 2)]
            entry = {"name": partnership, "players": players}
            self._names[self._post(f"{self._path}/entrants", entry)["id"]] = partnership
        self._post(f"{self._path}/start", {})

    def play(self, url: str, stop: threading.Event) -> None:
        """Run the bots until every match is decided and rated, or `stop` is set."""
        done, matches = 0, len(_PARTNERSHIPS) - 1
        with progress_bar("Playing") as show_progress, ThreadPoolExecutor(len(self._bots)) as pool:
            playing = [pool.submit(bot.play, url, stop) for bot in self._bots]
            try:
                while done < matches and not stop.wait(0.25):
                    for bot in playing:
                        if bot.done():
                            bot.result()
                    rated = sum(row["games"] for row in self._ratings()) // 2
                    done = min(rated, sum(match["status"] == "done" for match in self._matches()))
                    show_progress(done, matches)
            finally:
                stop.set()

    def report(self) -> Json:
        matches = self._matches()
        return {
            "names": self._names,
            "matches": matches,
            "standings": self._list(f"{self._path}/standings"),
            "ratings": self._ratings(),
            "reneges": [found for match in matches for found in self._reneges(match)],
        }

    def _reneges(self, match: Json) -> list[Json]:
        game = f"/v1/games/{match['games'][0]}"
        seats = self._client.request("GET", game)["seats"]
        events = self._list(f"{game}/events")
        scored = [
            msgspec.convert(e["body"], HandScored) for e in events if e["type"] == "hand_scored"
        ]
        found = [
            msgspec.convert(e["body"], RenegeFound) for e in events if e["type"] == "renege_found"
        ]
        return [
            msgspec.to_builtins(each.renege)
            | {
                "game": match["games"][0],
                "round": match["round"],
                "hand": each.hand,
                "player": self._names[seats[each.renege.seat]],
                "text": describe_renege(each.renege),
                "score": {
                    side: got.score
                    for line in scored
                    if line.hand == each.hand
                    for side, got in line.sides.items()
                },
            }
            for each in found
        ]

    def _add_bot(self, name: str) -> str:
        player = self._post("/v1/players", {"name": name, "kind": "bot"})
        self._bots.append(_Bot(player["token"], cheats=name == _CHEAT))
        self._names[player["id"]] = name
        return str(player["id"])

    def _matches(self) -> list[Json]:
        return self._list(f"{self._path}/matches")

    def _ratings(self) -> list[Json]:
        # A data folder may hold earlier demos too.
        rows = self._list("/v1/ratings/partnerships", pool="bots")
        return [row for row in rows if row["players"][0] in self._names]

    def _list(self, path: str, **params: object) -> list[Json]:
        return list(self._client.items(path, **params))

    def _post(self, path: str, body: Json) -> Any:
        return self._client.request("POST", path, body)


async def run(url: str, admin_token: str, as_json: bool) -> None:
    """Play the night on the server at `url`, which this event loop may be running, and report."""
    stop = threading.Event()
    with Client(url, admin_token) as client:
        night = _DemoNight(client)
        try:
            await asyncio.to_thread(night.set_up)
            await asyncio.to_thread(night.play, url, stop)
            report = await asyncio.to_thread(night.report)
        finally:
            stop.set()
    (print_json if as_json else _print_report)(report)


def _print_report(report: Json) -> None:
    names = report["names"]
    bracket = [
        (
            match["round"],
            names[match["sides"][0][0]],
            *match["scores"],
            names[match["sides"][1][0]],
            names[match["sides"][match["winner"]][0]],
        )
        for match in report["matches"]
    ]
    print_table("Bracket", (">Round", "North-South", ">NS", ">EW", "East-West", "Winner"), bracket)
    click.echo(f"Champions: {report['standings'][0]['name']}\n")
    ratings = [
        (
            " & ".join(sorted(row["names"])),
            round(row["rating"]),
            round(row["deviation"]),
            row["games"],
        )
        for row in report["ratings"]
    ]
    print_table("Ratings", ("Partnership", ">Rating", ">Deviation", ">Games"), ratings)
    for renege in report["reneges"]:
        score = ", ".join(f"{side} {points}" for side, points in renege["score"].items())
        click.echo(
            f"Renege caught by replay: {renege['player']}, in round {renege['round']},"
            f" hand {renege['hand']} of game {renege['game']}\n"
            f"  {renege['reason']}: {renege['text']}\n"
            f"  With the penalty, the hand scored {score}.\n"
        )
