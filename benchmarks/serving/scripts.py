"""Games whose every request is written beforehand.

A game's first two deals follow from the secrets that create it, so its creator can play it out.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import NamedTuple

from benchmarks.serving.servers import ADMIN_TOKEN, Database
from benchmarks.serving.wire import request
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Create, Game, MakeMove, Setup, decide, fold, legal_moves
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.moves import GoSet, Misdeal
from meldhall_engine.presets import choose_rules
from meldhall_service.accounts import players
from meldhall_service.runtime.callers import ADMIN
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.connector import Connector
from meldhall_service.store.ids import new_id

_RULES = choose_rules(hands=2)
_CLOCK = TimeControl(move_seconds=3600)

# Four players' tokens, by their ids.
Table = dict[str, str]


class Turn(NamedTuple):
    token: str
    request: bytes


class Script(NamedTuple):
    game: str
    turns: list[Turn]


@asynccontextmanager
async def backstage(database: Database) -> AsyncIterator[AppContext]:
    """A context for setting things up, which serves nobody."""
    async with await Connector(database.url).pool() as pool:
        yield AppContext(pool, ADMIN_TOKEN)


async def new_tables(ctx: AppContext, count: int) -> list[Table]:
    async def table() -> Table:
        bots = [
            await players.register(
                ctx, ADMIN, None, name=seat, kind="bot", owner=None, director=False
            )
            for seat in SEATS[4]
        ]
        return {bot.id: bot.token or "" for bot in bots}

    return await asyncio.gather(*(table() for _ in range(count)))


async def new_scripts(ctx: AppContext, tables: list[Table], rng: Random) -> list[Script]:
    """A timed game of two hands at each table."""

    async def script(table: Table) -> Script:
        seats = dict(zip(SEATS[4], table, strict=True))
        setup = Setup(id=new_id("g"), rules=_RULES, seats=seats, clock=_CLOCK)
        create = Create(setup, rng.randbytes(32).hex(), rng.randbytes(32).hex(), at=ctx.now())
        game = (await ctx.games.execute(setup.id, create)).state
        return Script(setup.id, _play_out(game, table, rng, create.at))

    return await asyncio.gather(*map(script, tables))


def _play_out(game: Game, table: Table, rng: Random, at: int) -> list[Turn]:
    turns, path = [], f"/v1/games/{game.setup.id}/moves"
    while (seat := game.to_act) and game.hand.number <= 2:
        move = rng.choice([m for m in legal_moves(game) if not isinstance(m, GoSet | Misdeal)])
        token = table[game.setup.seats[seat]]
        turns.append(Turn(token, request(path, token, {"turn": game.turn, "move": move})))
        game = fold(game, decide(game, MakeMove(seat, game.turn, move, "unknown", at=at)), at)
    return turns
