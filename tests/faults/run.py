"""One fault run: start the rig, play under faults, let play finish, and collect the evidence."""

import asyncio
import traceback
from contextlib import AsyncExitStack
from random import Random

import msgspec

from meldhall_engine.signing import PublicKey
from tests.faults import evidence
from tests.faults.club import Secretary
from tests.faults.director import Director
from tests.faults.history import Client, History
from tests.faults.players import Bot
from tests.faults.postgres import ask
from tests.faults.programs import Stuck, until
from tests.faults.saboteur import Saboteur
from tests.support.servers import ADMIN_TOKEN

_NOTHING_LEFT = """
    SELECT NOT EXISTS (SELECT FROM outbox) AND NOT EXISTS (SELECT FROM unrated)
        AND NOT EXISTS (SELECT FROM games WHERE summary::json ->> 'ending' IS NULL)
"""


async def run(rig, sabotage, *, seed=0, history=None):
    """`sabotage` is given a `Saboteur`, and play goes on until it returns."""
    history, rng = history or History(), Random(seed)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(rig.stop)
        await rig.start()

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
        except* Exception as failed:
            # Lost commits surprise a client in many ways, and the checks say more than it can.
            history.stuck += ("".join(traceback.format_exception(e)) for e in failed.exceptions)
        found = await evidence.gather(rig.database_url(), admin, history)
    # Stopping a worker is when the rig notices that it had died.
    history.server_errors += rig.complaints()
    return history, found


async def _play(rig, history, rng, admin, connect, sabotage):
    async def register(name, **fields):
        fields["name"] = name
        return fields | (await admin.call("POST", "/v1/players", fields)).json()

    host = connect((await register("Director", director=True))["token"])
    director, secretary = Director(host, rng), Secretary(host, connect(None), admin, history, rng)
    await secretary.prepare()
    sleeper = (await register("Sleeper"))["id"]
    accounts = [await register(f"Bot {number}", kind="bot") for number in range(4)]
    people = [await register(f"Player {number}") for number in range(8)]
    director.names |= {each["id"]: each["name"] for each in (*accounts, *people)}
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
            tasks.create_task(director.hold_card_nights([each["id"] for each in people])),
            tasks.create_task(director.seat_a_sleeper(sleeper)),
            tasks.create_task(secretary.work(ladders[0], director.winding_up)),
        ]
        await sabotage(Saboteur(rig, history, rng))
        director.winding_up.set()
        for ladder in ladders:
            await admin.call("POST", f"{ladder}/close")
        await until("the tournaments", lambda: all(event.done() for event in events))
        url = await asyncio.to_thread(rig.database_url)
        await until("the games and the outbox", lambda: ask(url, _NOTHING_LEFT), every=0.3)
        for task in endless:
            task.cancel()
