"""Moves over HTTP in 64 games at once, beside a bare route that does one insert."""

import asyncio
import time
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.scripts import Script, backstage, new_scripts, new_tables
from benchmarks.serving.servers import Database, Server, new_database, note, server

_AT_ONCE = 64
_ROUNDS = 7
_MOVED = "SELECT count(*) FROM events WHERE actor LIKE 'p\\_%'"


class Round(NamedTuple):
    """The CPU times are microseconds a request."""

    rate: float
    seconds: list[float]
    server_cpu: float
    database_cpu: float
    client_cpu: float


async def play(database: Database, served: Server, requests: list[list[bytes]]) -> Round:
    """Each list goes down a connection of its own, as fast as it is answered."""
    lines = [await wire.connect(served.port) for _ in requests]
    clocks = (time.perf_counter, served.cpu_seconds, database.cpu_seconds, time.process_time)
    seconds: list[float] = []
    before = [clock() for clock in clocks]
    await asyncio.gather(
        *(line.send_each(iter(each), seconds) for line, each in zip(lines, requests, strict=True))
    )
    wall, *cpu = [(clock() - was) / len(seconds) for clock, was in zip(clocks, before, strict=True)]
    for line in lines:
        line.transport.close()
    return Round(1 / wall, seconds, *(1e6 * each for each in cpu))


async def look_at(served: Server, scripts: list[Script]) -> None:
    """The worker then has the games in mind, as it would if they had been created through it."""
    line = await wire.connect(served.port)
    looks = (wire.request(f"/v1/games/{game}", turns[0].token) for game, turns in scripts)
    await line.send_each(looks, [])
    line.transport.close()


async def _compare(database: Database, ours: Server, bare: Server) -> list[list[Round]]:
    """They take turns, so that noise falls on both alike. The first round only warms them up."""
    moved, inserted, rng = [], [], Random(1)
    async with backstage(database) as ctx:
        assert await ctx.db.fetchval("SHOW fsync") == "on"
        tables = await new_tables(ctx, _AT_ONCE)
        for _ in range(1 + _ROUNDS):
            scripts = await new_scripts(ctx, tables, rng)
            moves = [[turn.request for turn in script.turns] for script in scripts]
            rows = [
                [
                    wire.request("/rows", turn.token, {"game": game, "turn": place, "card": "AS"})
                    for place, turn in enumerate(turns)
                ]
                for game, turns in scripts
            ]
            await look_at(ours, scripts)
            moved.append(await play(database, ours, moves))
            inserted.append(await play(database, bare, rows))
        assert await ctx.db.fetchval(_MOVED) >= sum(len(each.seconds) for each in moved)
    return [moved[1:], inserted[1:]]


def measure() -> list[Figure]:
    with (
        new_database() as database,
        server(database) as ours,
        server(database, "benchmarks.serving.bare_insert") as bare,
    ):
        both = wire.run(_compare(database, ours, bare))

    def figure(key: str, field: str, whose: str, unit: str) -> Figure:
        moves, inserts = (median(getattr(each, field) for each in rounds) for rounds in both)
        return Figure(key, f"moves over HTTP{whose}", moves, "a bare insert", inserts, unit)

    slow = [wire.percentile([s for each in rounds for s in each.seconds], 99) for rounds in both]
    note(f"The load generator took {median(each.client_cpu for each in both[0]):.0f} µs a move")
    return [
        figure("http_ratio", "rate", "", "a second"),
        Figure(
            "http_p99", "moves over HTTP", 1e3 * slow[0], "a bare insert", 1e3 * slow[1], "p99 ms"
        ),
        figure("http_cpu", "server_cpu", ": the server", "CPU µs each"),
        figure("http_database_cpu", "database_cpu", ": PostgreSQL", "CPU µs each"),
    ]
