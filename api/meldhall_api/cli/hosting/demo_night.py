"""Eight partnerships of bots play a knockout through the HTTP API. One of them cheats, once."""

import asyncio
import sys
from random import SystemRandom
from typing import Any

import click
import httpx
import msgspec
from rich.console import Console
from rich.progress import Progress

from meldhall_api.cli.shared.output import print_json, print_table
from meldhall_engine.audit.reneges import describe
from meldhall_engine.bots import steady
from meldhall_engine.game import View
from meldhall_engine.game.events import HandScored, RenegeFound
from meldhall_engine.moves import Move, Play

Json = dict[str, Any]

_PARTNERSHIPS = ("Aces", "Kings", "Queens", "Jacks", "Dix", "Roundhouse", "Pinochle", "Renegades")
_CHEAT = "Renegades 1"


class _Bot:
    """Plays as the house bot `steady` does, but from outside, as any author's bot would."""

    def __init__(self, http: httpx.AsyncClient, token: str, cheats: bool) -> None:
        self._http = http
        self._headers = {"Authorization": f"Bearer {token}"}
        self._cheats = cheats

    async def play(self) -> None:
        while True:
            for waiting in (await self._ask("GET", "/v1/turns?wait=60"))["items"]:
                view = msgspec.convert(waiting, View)
                while view.legal:
                    body = msgspec.json.encode({"turn": view.turn, "move": self._choose(view)})
                    reply = await self._ask("POST", f"/v1/games/{view.game}/moves?wait=60", body)
                    view = msgspec.convert(reply, View)

    def _choose(self, view: View) -> Move:
        if self._cheats and view.phase == "play":
            for card in view.hand:
                if Play(card) not in view.legal:
                    self._cheats = False
                    return Play(card)
        return steady.choose(view, SystemRandom())

    async def _ask(self, method: str, path: str, body: bytes | None = None) -> Any:
        reply = await self._http.request(method, path, content=body, headers=self._headers)
        return reply.raise_for_status().json()


class _DemoNight:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self._http = http
        self._path = ""
        self._bots: list[_Bot] = []
        self._names: dict[str, str] = {}

    async def set_up(self) -> None:
        terms = {"name": "Demo night", "enforcement": "table"}
        made = await self._post("/v1/tournaments", terms | {"rules": {"hands": 4}})
        self._path = f"/v1/tournaments/{made['id']}"
        for partnership in _PARTNERSHIPS:
            players = [await self._add_bot(f"{partnership} {number}") for number in (1, 2)]
            entry = {"name": partnership, "players": players}
            self._names[(await self._post(f"{self._path}/entrants", entry))["id"]] = partnership
        await self._post(f"{self._path}/start", {})

    async def play(self) -> None:
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as progress:
            bar = progress.add_task("Playing", total=len(_PARTNERSHIPS) - 1)
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(bot.play()) for bot in self._bots]
                while not progress.finished:
                    await asyncio.sleep(0.25)
                    rated = sum(row["games"] for row in await self._ratings()) // 2
                    done = sum(match["status"] == "done" for match in await self._matches())
                    progress.update(bar, completed=min(rated, done))
                for task in playing:
                    task.cancel()

    async def report(self) -> Json:
        matches = await self._matches()
        return {
            "names": self._names,
            "matches": matches,
            "standings": await self._list(f"{self._path}/standings"),
            "ratings": await self._ratings(),
            "reneges": [found for match in matches for found in await self._reneges(match)],
        }

    async def _reneges(self, match: Json) -> list[Json]:
        game = f"/v1/games/{match['games'][0]}"
        seats = (await self._get(game))["seats"]
        events = await self._list(f"{game}/events")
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
                "text": describe(each.renege),
                "score": {
                    side: got.score
                    for line in scored
                    if line.hand == each.hand
                    for side, got in line.sides.items()
                },
            }
            for each in found
        ]

    async def _add_bot(self, name: str) -> str:
        player = await self._post("/v1/players", {"name": name, "kind": "bot"})
        self._bots.append(_Bot(self._http, player["token"], cheats=name == _CHEAT))
        self._names[player["id"]] = name
        return str(player["id"])

    async def _matches(self) -> list[Json]:
        return await self._list(f"{self._path}/matches")

    async def _ratings(self) -> list[Json]:
        # A data folder may hold earlier demos too.
        rows = await self._list("/v1/ratings/partnerships?pool=bots")
        return [row for row in rows if row["players"][0] in self._names]

    async def _list(self, path: str) -> list[Json]:
        page = await self._get(path)
        items: list[Json] = page["items"]
        while page["next"]:
            page = await self._get(httpx.URL(path).copy_set_param("after", page["next"]))
            items += page["items"]
        return items

    async def _get(self, path: str | httpx.URL) -> Any:
        return (await self._http.get(path)).raise_for_status().json()

    async def _post(self, path: str, body: Json) -> Any:
        return (await self._http.post(path, json=body)).raise_for_status().json()


async def run(url: str, admin_token: str, as_json: bool) -> None:
    headers = {"Authorization": f"Bearer {admin_token}"}
    # A proxy named in the environment could not reach this machine's loopback.
    async with httpx.AsyncClient(
        base_url=url, headers=headers, timeout=90, trust_env=False
    ) as http:
        night = _DemoNight(http)
        await night.set_up()
        await night.play()
        report = await night.report()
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
