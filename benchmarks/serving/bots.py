"""Remote bots that play at random, in each of the ways that the manual teaches."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random

import msgspec

from benchmarks.serving import wire

# How long the Python client rests its poll while its moves' replies bring every turn.
_POLL_PAUSE_SECONDS = 0.25


class _View(msgspec.Struct):
    """Only what a move needs, so that reading a reply costs the load generator little."""

    game: str
    turn: int
    phase: str
    legal: list[msgspec.Raw]


class _Turns(msgspec.Struct):
    items: list[_View]
    next: str


class Bot:
    """One token, which plays until `games` games have ended."""

    def __init__(self, port: int, token: str, games: int, rng: Random) -> None:
        self._port, self._token, self._games, self._rng = port, token, games, rng
        self._idle: list[wire.Line] = []

    async def connect(self, lines: int) -> None:
        self._idle = [await wire.connect(self._port) for _ in range(lines)]

    def hang_up(self) -> None:
        for line in self._idle:
            line.transport.close()

    async def wait_on_moves(self) -> None:
        """Ask for the first turn of one game, and get every other as the reply to a move."""
        (view,) = (await self._poll(None)).items
        await self._play_out(view)

    async def as_the_python_client(self) -> None:
        """Wait on each game's moves, and keep a poll going to hear of new games."""
        known: dict[str, asyncio.Task[None]] = {}

        async def keep_polling() -> None:
            after = None
            while True:
                turns = await self._poll(after)
                after, new = turns.next, [view for view in turns.items if view.game not in known]
                for view in new:
                    known[view.game] = asyncio.create_task(self._play_out(view))
                if len(known) == self._games:
                    all_begun.set()
                if turns.items and not new:
                    await asyncio.sleep(_POLL_PAUSE_SECONDS)

        all_begun, polling = asyncio.Event(), asyncio.create_task(keep_polling())
        await all_begun.wait()
        await asyncio.gather(*known.values())
        polling.cancel()

    async def poll_for_turns(self) -> None:
        """Get every turn from the poll, and send moves that do not wait."""
        after, ended = None, 0
        async with asyncio.TaskGroup() as moves:
            while ended < self._games:
                turns = await self._poll(after)
                after = turns.next
                for view in turns.items:
                    ended += view.phase == "over"
                    if view.legal:
                        moves.create_task(self._move(view, ""))

    async def _play_out(self, view: _View) -> None:
        while view.phase != "over":
            view = msgspec.json.decode(await self._move(view, "?wait=60"), type=_View)

    async def _poll(self, after: str | None) -> _Turns:
        path = "/v1/turns?wait=60" + (f"&after={after}" if after else "")
        return msgspec.json.decode(await self._ask(wire.request(path, self._token)), type=_Turns)

    async def _move(self, view: _View, query: str) -> bytes:
        # Either would cut the hand short.
        legal = [m for m in view.legal if bytes(m)[9:15] not in (b"go_set", b"misdea")]
        body = {"turn": view.turn, "move": self._rng.choice(legal)}
        path = f"/v1/games/{view.game}/moves{query}"
        return await self._ask(wire.request(path, self._token, body))

    async def _ask(self, request: bytes) -> bytes:
        line = self._idle.pop() if self._idle else await wire.connect(self._port)
        try:
            return (await line.send_each(iter([request]), [])).partition(b"\r\n\r\n")[2]
        finally:
            self._idle.append(line)


Style = Callable[[Bot], Awaitable[None]]
