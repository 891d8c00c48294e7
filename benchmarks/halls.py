"""What a night of 400 players costs: saving a round, and one score with every phone watching."""

import asyncio
import re
from collections.abc import Awaitable, Iterable, Sequence
from random import Random
from statistics import median
from time import monotonic
from typing import Any

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.browser import Browser
from benchmarks.serving.scripts import backstage
from benchmarks.serving.servers import ADMIN_TOKEN, Database, Server, new_database, note, server
from meldhall_service.accounts import sign_in
from meldhall_service.runtime.callers import ADMIN
from meldhall_service.runtime.context import AppContext
from meldhall_service.tournaments.sign_in_cards import issue_cards

_TABLES = 100
_ROUNDS, _SCORES = 8, 5
_QUIET_SECONDS = 1.0
_ROW = re.compile(r'name="([\w-]+)-seen" value="(\d+)"')
_WORK_LEFT = "SELECT EXISTS (TABLE outbox) OR EXISTS (TABLE unrated)"


class _Night:
    """A tournament with real cards, and its director's browser."""

    def __init__(self, ctx: AppContext, database: Database, served: Server) -> None:
        self._ctx, self._database, self._served = ctx, database, served
        self._rng = Random(1)
        self.phones: list[Browser] = []

    async def start(self, format_: str, together: int) -> None:
        ctx, line = self._ctx, await wire.connect(self._served.port)

        async def post(path: str, **body: object) -> Any:
            return await line.ask(wire.request(f"/v1/{path}", ADMIN_TOKEN, body))

        terms = {"play": "cards", "format": format_, "rounds": _ROUNDS, "rules": {"hands": 4}}
        night = (await post("tournaments", name="The open", **terms))["id"]
        people = [(await post("players", name=f"Player {n}"))["id"] for n in range(4 * _TABLES)]
        for first in range(0, len(people), together):
            await post(f"tournaments/{night}/entrants", players=people[first : first + together])
        await post(f"tournaments/{night}/start")
        self.home = f"/tournaments/{night}"
        self._desk = await self._signed_in(await sign_in.link_for(ctx, ADMIN, None))
        self._page = await self._desk.get(f"{self.home}/desk")

    async def hand_out_cards(self) -> None:
        cards = await issue_cards(self._ctx, ADMIN, self.home.rpartition("/")[2])
        self.phones = [await self._signed_in(card) for card in cards.values()]

    async def _signed_in(self, secret: str) -> Browser:
        used = await sign_in.redeem(self._ctx, secret)
        session = await sign_in.open_session(self._ctx, used.caller.id, used, [])
        return Browser(self._served.port, session.secret)

    async def save(self, tables: int) -> None:
        """Type some tables' scores at the desk, and send the form with its other boxes blank."""
        rows = _ROW.findall(self._page.decode())
        assert len(rows) >= tables
        form = {"_key": self._rng.randbytes(12).hex()}
        for place, (row, version) in enumerate(rows):
            scores = self._rng.sample(range(500, 1200, 10), 2) if place < tables else ("", "")
            form |= {f"{row}-seen": version, f"{row}-winner": ""}
            form |= {f"{row}-{side}": str(score) for side, score in enumerate(scores)}
        self._page = await self._desk.submit(f"{self.home}/desk/scores", form)

    async def cost(self, work: Awaitable[None], phones: Sequence[Browser] = ()) -> float:
        """The CPU milliseconds of the server and PostgreSQL, until all is rated and shown."""
        before = self._cpu_seconds()
        await work
        await self.settle(phones)
        return 1e3 * (self._cpu_seconds() - before)

    def _cpu_seconds(self) -> float:
        """A long rating runs in a child of the server, which ends with it."""
        children = sum(self._served.process.cpu_times()[2:4])
        return self._served.cpu_seconds() + children + self._database.cpu_seconds()

    async def settle(self, phones: Iterable[Browser]) -> None:
        await asyncio.sleep(_QUIET_SECONDS)
        while any(
            phone.is_fetching or monotonic() - phone.busy_at < _QUIET_SECONDS for phone in phones
        ) or await self._ctx.db.fetchval(_WORK_LEFT):
            await asyncio.sleep(0.25)

    async def watched(self, page: str, count: int, scores: int, least: int) -> float:
        """The median cost of a score, for which at `least` so many phones fetch the page again."""
        phones, costs = self.phones[:count], []
        for phone in phones:
            await phone.keep_live(self.home + page)
        await self.settle(phones)
        for _ in range(scores):
            before = [phone.refreshes for phone in phones]
            costs.append(await self.cost(self.save(1), phones))
            fetched = sum(p.refreshes > was for p, was in zip(phones, before, strict=True))
            assert fetched >= least, fetched
        for phone in phones:
            phone.leave()
        return median(costs)


async def _bare_insert(database: Database, bare: Server) -> float:
    """The CPU milliseconds of 400 inserts, with 64 under way at a time."""
    lines = [await wire.connect(bare.port) for _ in range(64)]

    async def insert(turns: range) -> None:
        def rows(game: int) -> Iterable[bytes]:
            for turn in turns:
                yield wire.request("/rows", "", {"game": f"g{game}", "turn": turn, "card": "AS"})

        await asyncio.gather(*(line.send_each(iter(rows(n)), []) for n, line in enumerate(lines)))

    await insert(range(10))
    before = bare.cpu_seconds() + database.cpu_seconds()
    await insert(range(10, 60))
    return 400e3 * (bare.cpu_seconds() + database.cpu_seconds() - before) / (50 * len(lines))


async def _measure(database: Database, served: Server, bare: Server) -> list[Figure]:
    inserts, everybody = await _bare_insert(database, bare), 4 * _TABLES
    async with backstage(database) as ctx:
        # New partners in every round give the ratings the most to do.
        night = _Night(ctx, database, served)
        await night.start("rotation", together=1)
        rounds = [await night.cost(night.save(_TABLES)) for _ in range(_ROUNDS)]
        assert await ctx.db.fetchval("SELECT count(*) FROM priors") == _ROUNDS * _TABLES
        note(f"The rounds took {', '.join(f'{each:.0f}' for each in rounds)} ms")

        await night.start("swiss", together=2)
        await night.hand_out_cards()
        for _ in range(3):
            await night.save(_TABLES)
        # Most have finished, so a score also moves the places that their own pages show.
        await night.cost(night.save(_TABLES - 4 * _SCORES - 1))
        alone = await night.watched("", 0, _SCORES, 0)
        fewer = await night.watched("", everybody // 4, _SCORES, everybody // 4)
        standings = await night.watched("", everybody, _SCORES, everybody)
        my_table = await night.watched("/me", everybody, _SCORES, 4)
        last = await night.watched("/me", everybody, 1, everybody)

    def figure(key: str, what: str, cost: float) -> Figure:
        return Figure(f"hall_{key}", what, cost, "400 bare inserts", inserts, "CPU ms")

    each, each_of_fewer = (1e3 * (cost - alone) / everybody for cost in (standings, fewer))
    return [
        figure("round", f"saving and rating a round of {_TABLES} tables", median(rounds)),
        figure("dearest_round", f"the dearest of {_ROUNDS} rounds", max(rounds)),
        figure("score", "one score, with no phones", alone),
        figure("standings", f"one score, with {everybody} phones on Standings", standings),
        figure("my_table", "the same on My table", my_table),
        figure("next_round", "the score that seats the next round, on My table", last),
        Figure(
            "hall_linear",
            f"each of {everybody} phones on Standings",
            each,
            f"each of {everybody // 4}",
            4 * each_of_fewer,
            "CPU µs",
        ),
    ]


def measure() -> list[Figure]:
    with (
        new_database() as database,
        server(database) as served,
        server(database, "benchmarks.serving.bare_insert") as bare,
    ):
        return wire.run(_measure(database, served, bare))
