"""Bots and stream readers."""

import asyncio
import json
from contextlib import suppress

import httpx
import msgspec

from meldhall_engine.moves import Move
from meldhall_engine.signing import SignedHead
from tests.faults.history import Reading


class Bot:
    """It follows its cursor and never looks back, so a turn that is not announced stalls a game."""

    def __init__(self, id_, client, history, rng):
        self.id, self.client, self._history, self._rng = id_, client, history, rng
        self.latest_game = None

    async def play(self):
        cursor = "0"
        while True:
            page = await self.client.get("/v1/turns", wait=2, after=cursor)
            await asyncio.gather(*(self._take_turn(v) for v in page["items"] if v["legal"]))
            cursor = page["next"]

    async def _take_turn(self, view):
        self.latest_game, turn = (view["game"], view["ladder"]), view["turn"]
        path = f"/v1/games/{view['game']}"
        while view["turn"] == turn and view["legal"]:
            # Now and then two different moves race for the turn, and one has to be refused.
            choices = view["legal"][:2]
            moves = choices if self._rng.random() < 0.1 else [self._rng.choice(choices)]
            replies = await asyncio.gather(*(self._send(path, view, move) for move in moves))
            if any(reply and reply.is_success for reply in replies):
                break
            await asyncio.sleep(0.1)
            view = await self.client.get(path)
        if self._rng.random() < 0.05:
            receipt = await self.client.get(f"{path}/receipt")
            self._history.receipts.append(msgspec.convert(receipt, SignedHead))

    async def _send(self, path, view, move):
        mark = ("move", view["game"], view["turn"], view["seat"], msgspec.convert(move, Move))
        body = {"turn": view["turn"], "move": move}
        return await self.client.command([mark], "POST", f"{path}/moves", body, may_give_up=True)

    async def watch(self):
        """Read one game's stream after another, resuming as a browser does."""
        while True:
            game, self.latest_game = self.latest_game, None
            if game is None:
                await asyncio.sleep(0.1)
                continue
            reading = Reading(*game)
            self._history.readings.append(reading)
            while not reading.told_of_end:
                with suppress(httpx.TransportError):
                    await self._read(reading)
                await asyncio.sleep(0.2)

    async def _read(self, reading):
        last = reading.events[-1][0] if reading.events else 0
        headers = {"Accept": "text/event-stream", "Last-Event-ID": str(last)}
        url = await self.client.address(f"/v1/games/{reading.game}/events")
        async with self.client.http.stream("GET", url, headers=headers) as reply:
            reading.told_of_end = reply.status_code == 204
            if self.client.answers(reply) and reply.status_code == 200:
                reading.connections += 1
                async for line in reply.aiter_lines():
                    if line.startswith("data: "):
                        event = json.loads(line.removeprefix("data: "))
                        reading.events.append((event["version"], event["hash"]))
