"""One worker's memory and delays with 2,000 open games and 5,000 waiting clients, during play."""

import asyncio
import gc
import re
import socket
from collections import deque
from contextlib import ExitStack
from random import Random
from statistics import fmean

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.copies import copy_stream
from benchmarks.serving.costs import Cost, cost_of, cost_of_an_insert
from benchmarks.serving.scripts import Script, Table, backstage, new_scripts, new_tables
from benchmarks.serving.servers import ADMIN_TOKEN, Database, Server, new_database, note, server
from meldhall_service.runtime.context import AppContext

_GAMES = 2000
# Each has a long poll and a stream. Two in five also have a stream that is never read.
_STALLED_ON_OLD_GAMES = 200
# With the open games these fill the worker's cache, as a day's play would.
_OLD_GAMES = 2200
_MOVERS = 16
_SOAK_SECONDS = 60
_LIMIT_MB, _LIMIT_MILLISECONDS = 500, 100
_INSERTS = 4800


class _Crowd:
    def __init__(self, ctx: AppContext, port: int) -> None:
        self._ctx, self._port, self._rng = ctx, port, Random(1)
        self._open: deque[tuple[Table, Script, ExitStack]] = deque()
        self._opened = 0
        self.stalled = ExitStack()
        self.moves: list[float] = []

    async def gather(self, tasks: asyncio.TaskGroup) -> list[asyncio.Task[None]]:
        tables = await new_tables(self._ctx, _GAMES // 4)
        old = await self._fill_cache(tables[0])
        polls = []
        for table in tables:
            for token in table.values():
                await self._open_game(table)
                polls.append(tasks.create_task(self._poll(await wire.connect(self._port), token)))
        for game in old[:_STALLED_ON_OLD_GAMES]:
            # One game's events would fit in the kernel's buffers, and the worker would not notice.
            self.stalled.enter_context(self._stall(_stream(game) * 16))
            await asyncio.sleep(0.02)
        return polls

    async def play(self) -> None:
        """Play out the oldest game, and open another in its place."""
        line = await wire.connect(self._port)
        while True:
            table, script, watchers = self._open.popleft()
            await self._open_game(table)
            await line.send_each((turn.request for turn in script.turns), self.moves)
            watchers.close()

    async def _fill_cache(self, table: Table) -> list[str]:
        (script,), line = await new_scripts(self._ctx, [table], self._rng), await self._line()
        await line.send_each((turn.request for turn in script.turns), [])
        await copy_stream(self._ctx.db, script.game, _OLD_GAMES)
        games = [f"{script.game}{number + 1}" for number in range(_OLD_GAMES)]
        await line.send_each((wire.request(f"/v1/games/{g}", ADMIN_TOKEN) for g in games), [])
        return games

    async def _open_game(self, table: Table) -> None:
        (script,), watcher = await new_scripts(self._ctx, [table], self._rng), await self._line()
        watcher.follow(_stream(script.game))
        watchers = ExitStack()
        watchers.callback(watcher.transport.close)
        self._opened += 1
        if self._opened % 5 < 2:
            watchers.enter_context(self._stall(_stream(script.game)))
        self._open.append((table, script, watchers))

    async def _poll(self, line: wire.Line, token: str) -> None:
        cursor = "0"
        while True:
            page = await line.ask(wire.request(f"/v1/turns?wait=60&after={cursor}", token))
            cursor = page["next"]

    async def _line(self) -> wire.Line:
        return await wire.connect(self._port)

    def _stall(self, requests: bytes) -> socket.socket:
        stalled = socket.socket()
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        stalled.connect(("127.0.0.1", self._port))
        stalled.sendall(requests)
        return stalled


def _stream(game: str) -> bytes:
    return wire.request(f"/v1/games/{game}/events", ADMIN_TOKEN, accept="text/event-stream")


async def _open_requests(served: Server) -> int:
    line = await wire.connect(served.port)
    metrics = await line.send_each(iter([wire.request("/metrics", ADMIN_TOKEN)]), [])
    return int(re.findall(rb"^meldhall_open_requests (\d+)", metrics, re.MULTILINE)[0])


async def _soak(
    database: Database, served: Server, seconds: int
) -> tuple[list[float], list[float], Cost]:
    """Return the worker's megabytes each second, each move's seconds, and a move's whole cost."""
    sizes = []

    async def watch_memory() -> None:
        for _ in range(seconds):
            await asyncio.sleep(1)
            sizes.append(served.megabytes())

    async with backstage(database) as ctx, asyncio.TaskGroup() as tasks:
        crowd = _Crowd(ctx, served.port)
        busy = await crowd.gather(tasks)
        # Or the load generator's own collections would be timed as the server's delays.
        gc.freeze()
        busy += [tasks.create_task(crowd.play()) for _ in range(_MOVERS)]
        cost = await cost_of(database, served, watch_memory())
        moves = crowd.moves.copy()
        note(f"{len(moves):,} moves made, with {await _open_requests(served):,} requests open")
        for task in busy:
            task.cancel()
    gc.unfreeze()
    crowd.stalled.close()
    return sizes, moves, cost.each_of(len(moves))


def measure(seconds: int = _SOAK_SECONDS) -> list[Figure]:
    with new_database() as database:
        with server(database) as served:
            sizes, moves, cost = wire.run(_soak(database, served, seconds))
        with server(database, "benchmarks.serving.bare_insert") as bare:
            for count in (_INSERTS // 10, _INSERTS):
                insert = wire.run(cost_of_an_insert(database, bare, _MOVERS, count))
    fifth = len(sizes) // 5
    late, early = fmean(sizes[-fifth:]), fmean(sizes[fifth : 2 * fifth])
    usual, slow = (1e3 * wire.percentile(moves, percent) for percent in (50, 99))
    note(f"A watched move: {cost}; the median takes {usual:.0f} ms")
    return [
        Figure("crowd_memory", "a worker with a crowd", max(sizes), "the limit", _LIMIT_MB, "MB"),
        Figure("crowd_growth", "the soak's last fifth", late, "its second fifth", early, "MB"),
        Figure("crowd_p99", "a watched move", slow, "the limit", _LIMIT_MILLISECONDS, "p99 ms"),
        Figure("crowd_cpu", "a watched move", cost.cpu, "a bare insert", insert.cpu, "CPU µs"),
    ]
