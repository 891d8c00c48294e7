"""The director, who holds one event after another until the faults are over."""

import asyncio
import itertools

ONE_HAND = {"hands": 1}
# Longer than the run waits for anything, so that no move is made for a bot.
_SLOW_CLOCK = {"move_seconds": 3600, "bank_seconds": 0}
_ONLINE = [{"format": "single_elimination"}, {"format": "swiss", "rounds": 2}]
_CARDS = [*_ONLINE, {"format": "round_robin"}, {"format": "double_elimination"}]
GAMES_AT_ONCE = 2


class Director:
    def __init__(self, client, rng):
        self._client, self._rng = client, rng
        # No name is used twice, nor a score in one match, so the log tells the commands apart.
        self._numbers = itertools.count(1)
        self.winding_up = asyncio.Event()
        self.names = {"house:steady": "Steady (house)"}

    async def open_ladder(self, bots, **terms):
        body = {"name": "Ladder", "rules": ONE_HAND, "clock": _SLOW_CLOCK} | terms
        path = f"/v1/ladders/{(await self._client.call('POST', '/v1/ladders', body)).json()['id']}"
        for bot in bots:
            entry = {"games_at_once": GAMES_AT_ONCE}
            await bot.client.call("PUT", f"{path}/entries/{bot.id}", entry)
        return path

    async def hold_online_tournaments(self, bots):
        # The first is a single match, so that a short run is soon over.
        sizes = itertools.chain([2], itertools.repeat(len(bots)))
        for stage, size in zip(itertools.cycle(_ONLINE), sizes):
            pairs = [(bot.id, "house:steady") for bot in bots[-size:]]
            id_ = await self._start(pairs, stage | {"clock": _SLOW_CLOCK})
            while not await self._is_finished(id_):
                await asyncio.sleep(0.5)
            if self.winding_up.is_set():
                return

    async def hold_card_nights(self, people):
        for stage in itertools.cycle(_CARDS):
            order = self._rng.sample(people, len(people))
            pairs = list(zip(order[::2], order[1::2], strict=True))
            id_ = await self._start(pairs, stage | {"play": "cards", "rules": {"hands": 4}})
            while not await self._is_finished(id_):
                await self._score_a_round(id_)
                await asyncio.sleep(0.3)
            if self.winding_up.is_set():
                return

    async def seat_a_sleeper(self, sleeper):
        """Games that only the clock and the house bots move on."""
        seats = dict.fromkeys("ESW", "house:steady") | {"N": sleeper}
        terms = {"seats": seats, "rated": True, "clock": {"move_seconds": 1, "bank_seconds": 0}}
        while not self.winding_up.is_set():
            target = 1000 + 10 * next(self._numbers)
            body = terms | {"rules": {"target": target}}
            made = await self._client.insist([("game", target)], "POST", "/v1/games", body)
            game = made.json()
            while not (await self._client.get(f"/v1/games/{game['id']}"))["ending"]:
                await asyncio.sleep(0.5)

    async def _start(self, pairs, terms):
        name, insist = f"Cup {next(self._numbers)}", self._client.insist
        body = {"name": name, "rules": ONE_HAND} | terms
        id_ = (await insist([("tournament", name)], "POST", "/v1/tournaments", body)).json()["id"]

        def enter(send, pair):
            path = f"/v1/tournaments/{id_}/entrants"
            return send(
                [("entrant", id_, tuple(map(self.names.get, pair)))],
                "POST",
                path,
                {"players": pair},
            )

        await asyncio.gather(*(enter(insist, pair) for pair in pairs))
        # Both have partners already.
        await enter(self._client.command, (pairs[0][0], pairs[1][0]))
        await insist([("start", id_)], "POST", f"/v1/tournaments/{id_}/start")
        return id_

    async def _is_finished(self, id_):
        return (await self._client.get(f"/v1/tournaments/{id_}"))["status"] == "finished"

    async def _score_a_round(self, id_):
        matches = (await self._client.get(f"/v1/tournaments/{id_}/matches"))["items"]
        playing = [match for match in matches if match["status"] == "ready"]
        await asyncio.gather(*(self._score(id_, match, may_give_up=True) for match in playing))
        # A correction may change who won. Without `confirm`, one that voids results is refused.
        if played := [match for match in matches if match["scores"]]:
            await self._score(id_, self._rng.choice(played), confirm=self._rng.random() < 0.3)

    async def _score(self, id_, match, confirm=False, may_give_up=False):
        scores = tuple(self._rng.sample([640, 650 + 10 * (next(self._numbers) % 100)], 2))
        await self._client.command(
            [("score", id_, match["id"], scores)],
            "PUT",
            f"/v1/tournaments/{id_}/matches/{match['id']}/result",
            {"scores": scores, "confirm": confirm, "version": match["version"]},
            may_give_up=may_give_up,
        )
