"""What a move costs as bots really make it, in 16 games at once, beside a bare insert."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.bots import Bot, Style
from benchmarks.serving.costs import Cost, cost_of, cost_of_an_insert, moves_in, typical
from benchmarks.serving.scripts import backstage, new_tables
from benchmarks.serving.servers import ADMIN_TOKEN, Database, Server, new_database, note, server
from meldhall_service.runtime.context import AppContext

_GAMES = 16
_ROUNDS = 5
# About as many as a standard game lasts.
_HANDS = 6
_INSERTS_A_HAND = 800


class Way(NamedTuple):
    """A way of playing: how each bot learns of its turns, and how many games it has at once."""

    key: str
    what: str
    style: Style
    games_each: int = 1
    remote_seats: int = 4


WAYS = (
    Way("waiting_move", "four bots that wait on their moves", Bot.wait_on_moves),
    Way("client_move", "four bots, as the Python client", Bot.as_the_python_client, games_each=4),
    Way("polled_move", "four bots that poll for each turn", Bot.poll_for_turns, games_each=4),
    Way("house_move", "one bot and three steady", Bot.wait_on_moves, remote_seats=1),
)


async def _cost_of_a_move(
    ctx: AppContext, database: Database, ours: Server, way: Way, hands: int
) -> Cost:
    tables, host = await new_tables(ctx, _GAMES // way.games_each), await wire.connect(ours.port)
    games, tokens = [], Counter[str]()
    for table in tables * way.games_each:
        remote = list(table)[: way.remote_seats]
        seats = dict.fromkeys("NESW", "house:steady") | dict(zip("NESW", remote, strict=False))
        body = {"seats": seats, "rules": {"preset": "standard", "hands": hands}, "clock": {}}
        games.append((await host.ask(wire.request("/v1/games", ADMIN_TOKEN, body)))["id"])
        tokens.update(table[player] for player in remote)
    host.transport.close()
    bots = [Bot(ours.port, token, count, Random(token)) for token, count in tokens.items()]
    for bot in bots:
        await bot.connect(way.games_each)

    async def play() -> None:
        await asyncio.gather(*map(way.style, bots))

    made_already = await moves_in(ctx.db, games)
    cost = await cost_of(database, ours, play())
    for bot in bots:
        bot.hang_up()
    return cost.each_of(await moves_in(ctx.db, games) - made_already)


async def _compare(
    database: Database, ours: Server, bare: Server, ways: Sequence[Way], rounds: int
) -> list[Cost]:
    """They take turns, so that noise falls on all alike. The first round only warms them up."""
    costs = []
    async with backstage(database) as ctx:
        assert await ctx.db.fetchval("SHOW fsync") == "on"
        for hands in (1, *[_HANDS] * rounds):
            moves = [await _cost_of_a_move(ctx, database, ours, way, hands) for way in ways]
            insert = await cost_of_an_insert(database, bare, _GAMES, hands * _INSERTS_A_HAND)
            costs.append([*moves, insert])
    return [typical(each) for each in zip(*costs[1:], strict=True)]


def measure(ways: Sequence[Way] = WAYS, rounds: int = _ROUNDS) -> list[Figure]:
    with (
        new_database() as database,
        server(database) as ours,
        server(database, "benchmarks.serving.bare_insert") as bare,
    ):
        *moves, insert = wire.run(_compare(database, ours, bare, ways, rounds))
    for way, cost in zip(ways, moves, strict=True):
        note(f"A move among {way.what}: {cost}")
    note(f"A bare insert: {insert}")
    return [
        Figure(way.key, f"a move among {way.what}", cost.cpu, "a bare insert", insert.cpu, "CPU µs")
        for way, cost in zip(ways, moves, strict=True)
    ]
