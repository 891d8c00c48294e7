"""How long after a move is sent the next player's long poll answers, on another worker."""

import asyncio
from itertools import pairwise
from random import Random
from time import perf_counter

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.scripts import backstage, new_scripts, new_tables
from benchmarks.serving.servers import Database, Server, new_database, note, server
from meldhall_service.local.redis_server import private_redis

_GAMES = 5
_SETTLING_SECONDS = 0.02


async def _delays(database: Database, near: Server, polled: Server) -> list[float]:
    """In microseconds. The moves go to `near`."""
    async with backstage(database) as ctx:
        scripts = await new_scripts(ctx, await new_tables(ctx, _GAMES), Random(1))
    mover, poller, delays = await wire.connect(near.port), await wire.connect(polled.port), []
    for script in scripts:
        for turn, following in pairwise(script.turns):
            if following.token == turn.token:
                await mover.ask(turn.request)
                continue
            poll = asyncio.create_task(
                poller.ask(wire.request("/v1/turns?wait=9", following.token))
            )
            await asyncio.sleep(_SETTLING_SECONDS)
            assert not poll.done()
            began, moving = perf_counter(), mover.send_each(iter([turn.request]), [])
            (view,) = (await poll)["items"]
            delays.append(1e6 * (perf_counter() - began))
            assert view["game"] == script.game
            await moving
    return delays


def measure() -> list[Figure]:
    with (
        new_database() as database,
        private_redis(database.folder) as redis_url,
        server(database, redis_url=redis_url) as near,
        server(database, redis_url=redis_url) as far,
    ):
        across, within = (wire.run(_delays(database, near, polled)) for polled in (far, near))
    note(f"{len(across)} wake-ups of each kind")
    return [
        Figure(
            f"wakeup_{name}",
            "a move wakes a poll on another worker",
            wire.percentile(across, percent),
            "on the same one",
            wire.percentile(within, percent),
            f"{name} µs",
        )
        for name, percent in (("median", 50), ("p99", 99))
    ]
