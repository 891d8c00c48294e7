"""Driving the service without HTTP."""

import asyncio

import msgspec

from meldhall_engine import chain
from meldhall_engine.audit.replay import ReplayEntry, replay
from meldhall_engine.game import Event, MakeMove, Setup, legal_moves
from meldhall_engine.presets import PRESETS
from meldhall_service.accounts import players
from meldhall_service.games import hosting
from meldhall_service.runtime.callers import ADMIN
from meldhall_service.store.ids import new_id
from tests.support.servers import PATIENCE_SECONDS, pauses, sql


async def new_player(ctx, name="Player", kind="human"):
    fields = {"name": name, "kind": kind, "owner": None, "director": False}
    return (await players.register(ctx, ADMIN, None, **fields)).id


async def new_game(ctx, **fields):
    defaults = {"rules": PRESETS["standard"], "seats": {seat: f"p_{seat}" for seat in "NESW"}}
    setup = Setup(id=new_id("g"), **defaults | fields)
    await hosting.begin(ctx, setup, "admin")
    return (await ctx.games.load(setup.id)).state


def move_in(game, move=None, at=0):
    seat = game.to_act
    move = move or legal_moves(game)[0]
    return MakeMove(seat, game.turn, move, hosting.new_secret(), game.setup.seats[seat], at)


async def unrevoked():
    """Stands in for the check of a token, where the caller has none."""


async def eventually_async(look, good=bool):
    """`eventually`, for a `look` that is awaited."""
    for pause in pauses():
        if good(seen := await look()):
            return seen
        await asyncio.sleep(pause)
    raise AssertionError(f"After {PATIENCE_SECONDS} seconds, it is still {seen!r}")


async def outbox_emptied(ctx):
    await eventually_async(lambda: ctx.db.fetchval("SELECT count(*) = 0 FROM outbox"))


def check_database(url):
    """Check every stream's chain, replay every game, and give the games by id."""
    streams, versions = {}, {}
    # One statement is one snapshot, so a server that is still appending cannot come between.
    for row in sql(
        url,
        """
        SELECT events.*, coalesce(streams.id, stream) AS name, streams.version AS tip
        FROM events FULL JOIN streams ON streams.id = stream ORDER BY name, events.version
        """,
    ):
        versions[row["name"]] = row["tip"]
        if row["stream"]:
            streams.setdefault(row["name"], []).append(row)
    assert {name: len(rows) for name, rows in streams.items()} == versions
    games = {}
    for name, rows in streams.items():
        head = chain.GENESIS
        for version, row in enumerate(rows, 1):
            digest = chain.digest(row["salt"], row["body"].encode())
            head = chain.link(head, name, version, row["type"], row["at"], row["actor"], digest)
            assert head == row["hash"]
        if name.startswith("g_"):
            games[name] = replay(
                [
                    ReplayEntry(msgspec.json.decode(r["body"], type=Event), r["at"], r["actor"])
                    for r in rows
                ]
            )
    return games
