"""One fault run: start the rig, play under faults, let play finish, and collect the evidence."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

import msgspec

from meldhall_engine.signing import PublicKey
from tests.faults import evidence
from tests.faults.director import Director
from tests.faults.history import Client, History
from tests.faults.players import Bot
from tests.faults.programs import Stuck, until
from tests.faults.rig import running
from tests.faults.saboteur import Saboteur
from tests.support.servers import ADMIN_TOKEN

_NOTHING_LEFT = """
    SELECT NOT EXISTS (SELECT FROM outbox) AND NOT EXISTS (SELECT FROM unrated)
        AND NOT EXISTS (SELECT FROM games WHERE summary::json ->> 'ending' IS NULL)
"""


async def run(folder, sabotage, *, standby=False, without=(), seed=0, history=None):
    """`sabotage` is given a `Saboteur`, and play goes on until it returns."""
    history, rng = history or History(), Random(seed)
    async with running(folder, standby=standby, without=without) as rig, AsyncExitStack() as stack:

        def connect(token):
            client = Client(rig.workers, history, rng, token)
            stack.push_async_callback(client.http.aclose)
            return client

        admin = connect(ADMIN_TOKEN)
        history.key = msgspec.convert((await admin.get("/v1/keys"))["items"][0], PublicKey)
        try:
            await _play(rig, history, rng, admin, connect, sabotage)
        except* Stuck as stuck:
            history.stuck += map(str, stuck.exceptions)
        found = await evidence.gather(rig.postgres.primary.url, admin)
    # Stopping a worker is when the rig notices that it had died.
    history.server_errors += rig.complaints()
    return history, found


async def _play(rig, history, rng, admin, connect, sabotage):
    async def register(**fields):
        return (await admin.call("POST", "/v1/players", {"name": "Player"} | fields)).json()

    director = Director(connect((await register(director=True))["token"]), rng)
    sleeper, *people = [(await register())["id"] for _ in range(9)]
    accounts = [await register(kind="bot") for _ in range(4)]
    bots = [Bot(each["id"], connect(each["token"]), history, rng) for each in accounts]
    ladders = [
        await director.open_ladder(bots),
        await director.open_ladder(bots[:2], mode="pairs", trusted=True),
    ]
    async with asyncio.TaskGroup() as tasks:
        endless = [tasks.create_task(bot.play()) for bot in bots]
        endless += [tasks.create_task(bot.watch()) for bot in bots[1:]]
        events = [
            tasks.create_task(director.hold_online_tournaments(bots)),
            tasks.create_task(director.hold_card_nights(people)),
            tasks.create_task(director.seat_a_sleeper(sleeper)),
        ]
        await sabotage(Saboteur(rig, history, rng))
        director.winding_up = True
        for ladder in ladders:
            await admin.call("POST", f"{ladder}/close")
        await until("the tournaments", lambda: all(event.done() for event in events))
        await until("the games and the outbox", lambda: rig.postgres.primary.ask(_NOTHING_LEFT))
        for task in endless:
            task.cancel()
