"""A player's pace against `expert`, alone and while another does their worst within the limits."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import Random
from time import perf_counter, process_time
from typing import Any, NamedTuple

import httpx

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.scripts import backstage
from benchmarks.serving.servers import ADMIN_TOKEN, Database, Server, new_database, note, server
from meldhall_engine.game import Create, Setup
from meldhall_engine.presets import choose_rules
from meldhall_service.games import quota
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.ids import new_id

_DEALS = 6
_RESULTS = 20_000
_LINES_A_READ = 8
# Long enough for the other player to use up what an account may do at full speed.
_SETTLING_SECONDS = 5


class _Player(NamedTuple):
    id: str
    token: str


async def _pace(ctx: AppContext, port: int, player: _Player, deals: int) -> tuple[float, str]:
    """Turns a minute, over the same deals each time; and the last game."""
    line, turns, seconds = await wire.connect(port), 0, 0.0
    seats: Any = {"N": player.id} | dict.fromkeys("ESW", "house:expert")
    for deal in range(deals):
        # Through the API, a game cannot be given its deal.
        setup = Setup(id=new_id("g"), rules=choose_rules("standard", hand_limit=1), seats=seats)
        await quota.reserve(ctx, Account(player.id), setup.id, ctx.now() + 60_000)
        await ctx.games.execute(setup.id, Create(setup, f"deal {deal}", "next", at=ctx.now()))
        began = perf_counter()
        (view,) = (await line.ask(wire.request("/v1/turns?wait=60", player.token)))["items"]
        while not view["ending"]:
            view = await line.ask(_move(view, player, "?wait=60"))
        turns, seconds = turns + view["turn"], seconds + perf_counter() - began
    return 60 * turns / seconds, setup.id


def _move(view: Any, player: _Player, query: str = "") -> bytes:
    move = {"turn": view["turn"], "move": view["legal"][0]}
    return wire.request(f"/v1/games/{view['game']}/moves{query}", player.token, move)


async def _again_and_again(port: int, ask: Callable[[wire.Line], Awaitable[object]]) -> None:
    line = await wire.connect(port)
    try:
        while True:
            with suppress(RuntimeError):  # A refusal.
                await ask(line)
    finally:
        line.transport.abort()


async def _do_the_worst(port: int, player: _Player, finished_game: str) -> None:
    """Keep the quota of games full and play them all, and ask for what is costliest to answer."""

    def sending(request: bytes) -> Callable[[wire.Line], Awaitable[object]]:
        return lambda line: line.send_each(iter([request]), [])

    def new_game(bot: str) -> bytes:
        seats = {"N": player.id} | dict.fromkeys("ESW", bot)
        return wire.request("/v1/games", player.token, {"seats": seats, "rules": "double-deck"})

    async def play(line: wire.Line) -> None:
        for view in (await line.ask(wire.request("/v1/turns?wait=9", player.token)))["items"]:
            await line.ask(_move(view, player))

    game = f"/v1/games/{finished_game}"
    reads = [
        f"{game}/hands/1/audit?solve=true",
        f"{game}/export",
        "/v1/ratings/partnerships.csv",
        "/v1/ratings/partnerships?limit=1000&after=9000",
        "/openapi.json",
    ]
    with_token = [wire.request(path, player.token) for path in reads]
    without = [f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() for path in reads]
    games = [new_game("house:expert"), new_game("house:steady")]
    line = await wire.connect(port)
    for request in games * (quota.MOST_OPEN // 2):
        await line.ask(request)
    asks = [*map(sending, (with_token + without) * _LINES_A_READ + games), play]
    await asyncio.gather(*map(partial(_again_and_again, port), asks))


async def _paces(database: Database, serving: Server, ann: _Player, bob: _Player) -> list[float]:
    def spent() -> list[float]:
        return [perf_counter(), serving.cpu_seconds(), database.cpu_seconds(), process_time()]

    port = serving.port
    async with backstage(database) as ctx:
        await _pace(ctx, port, ann, 1)  # The thinking process starts.
        alone, game = await _pace(ctx, port, ann, _DEALS)
        worst = asyncio.create_task(_do_the_worst(port, bob, game))
        await asyncio.sleep(_SETTLING_SECONDS)
        before = spent()
        beside, _ = await _pace(ctx, port, ann, _DEALS)
        took, *used = (now - then for now, then in zip(spent(), before, strict=True))
        cores = "Cores used meanwhile: the worker {:.2f}, PostgreSQL {:.2f}, the callers {:.2f}"
        note(cores.format(*(seconds / took for seconds in used)))
        assert not worst.done(), worst.exception()
        worst.cancel()
    # The reviews that have begun would be cut off, noisily.
    line, metrics = await wire.connect(port), wire.request("/metrics", ADMIN_TOKEN)
    while not re.search(rb"open_requests [01]\.", await line.send_each(iter([metrics]), [])):
        await asyncio.sleep(0.5)
    return [beside, alone]


def _past_results() -> str:
    rng, names = Random(1), [f"Player {number}" for number in range(1000)]
    games = ("2024-01-05,{} & {},{} & {}".format(*rng.sample(names, 4)) for _ in range(_RESULTS))
    return "\n".join(["Date,Winners,Losers", *games])


def measure() -> list[Figure]:
    with new_database() as database, server(database) as serving:
        with httpx.Client(
            base_url=f"http://127.0.0.1:{serving.port}/v1",
            headers={"Authorization": f"Bearer {ADMIN_TOKEN}"},
            timeout=120,
            trust_env=False,
        ) as http:
            http.post("/ratings/pools/people/results", content=_past_results()).raise_for_status()
            ann, bob = (_Player(**http.post("/players", json={"name": n}).json()) for n in "AB")
        beside, alone = wire.run(_paces(database, serving, ann, bob))
    what = "a game against expert, while another player does their worst"
    return [Figure("fair_share", what, beside, "the same alone", alone, "turns a minute")]
