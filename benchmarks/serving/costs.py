"""What a piece of work costs the server and PostgreSQL together, and what a bare insert does."""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.serving import wire
from benchmarks.serving.servers import ADMIN_TOKEN, Database, Server
from meldhall_service.store.database import DbPool
from meldhall_service.store.ids import new_id

_MOVES = """
    SELECT count(*) FROM events WHERE stream = ANY($1)
        AND type IN (
            'bid_made', 'passed', 'bunched', 'misdeal_called', 'trump_named', 'cards_given',
            'went_set', 'card_played'
        )
"""


class Cost(NamedTuple):
    """Microseconds: of the clock on the wall, and of each party's CPU time."""

    wall: float
    server: float
    database: float
    client: float

    @property
    def cpu(self) -> float:
        return self.server + self.database

    def each_of(self, count: int) -> "Cost":
        return Cost(*(part / count for part in self))

    def __str__(self) -> str:
        return (
            f"{self.server:.0f} µs in the server, {self.database:.0f} in PostgreSQL and"
            f" {self.client:.0f} in the client; {1e6 / self.wall:,.0f} a second"
        )


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


async def cost_of(database: Database, served: Server, work: Awaitable[object]) -> Cost:
    clocks = (time.perf_counter, served.cpu_seconds, database.cpu_seconds, time.process_time)
    before = [clock() for clock in clocks]
    await work
    return Cost(*(1e6 * (clock() - was) for clock, was in zip(clocks, before, strict=True)))


async def moves_in(db: DbPool, games: Sequence[str]) -> int:
    return int(await db.fetchval(_MOVES, games))


async def cost_of_an_insert(database: Database, bare: Server, at_once: int, count: int) -> Cost:
    """Send `count` inserts to the yardstick's server, down `at_once` connections."""
    lines, each = [await wire.connect(bare.port) for _ in range(at_once)], count // at_once
    rows = [
        [
            wire.request("/rows", ADMIN_TOKEN, {"game": game, "turn": turn, "card": "AS"})
            for turn in range(each)
        ]
        for game in (new_id("g") for _ in lines)
    ]

    async def insert() -> None:
        sending = (line.send_each(iter(own), []) for line, own in zip(lines, rows, strict=True))
        await asyncio.gather(*sending)

    cost = await cost_of(database, bare, insert())
    for line in lines:
        line.transport.close()
    return cost.each_of(at_once * each)
