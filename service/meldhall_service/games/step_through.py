"""Showing a game one move at a time, since house bots move faster than a person can follow."""

import asyncio
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.chain import Record
from meldhall_engine.game import Game, View, evolve, view
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.turns import move_of
from meldhall_service.games import play
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log

# Further back than this, as after a lost connection, the present is of more use.
_MOST_MOVES_BEHIND = 40
# The part of a move's own time that its player may spend on catching up.
CATCHING_UP = 1 / 5


class ViewAtTurn(NamedTuple):
    """A view of a game. While it is `past`, the game has gone further and no move can be made."""

    view: View
    past: bool


async def view_at_turn(
    ctx: AppContext, caller: Caller | None, game_id: str, turn: int | None
) -> ViewAtTurn:
    """What the caller saw at `turn`, or what they see now."""
    now = await play.current_view(ctx, caller, game_id, None)
    if turn is None or not 0 < now.turn - turn <= _MOST_MOVES_BEHIND or _is_short_of_time(ctx, now):
        return ViewAtTurn(
            _without_voided_hand(now, (await ctx.games.load_cached(game_id)).state), past=False
        )
    then = await asyncio.to_thread(_game_at, await log.read(ctx.db, game_id), turn)
    if then.veiled and now.seat is None:
        return ViewAtTurn(now, past=False)
    return ViewAtTurn(_without_voided_hand(view(then, now.seat), then), past=True)


def _without_voided_hand(seen: View, game: Game) -> View:
    """Hide the figures of a last hand that a ruling struck out, since they are in no total."""
    line = seen.last_hand
    if line is None or not line.sides or not any(r.voids(line.hand) for r in game.rulings.values()):
        return seen
    return replace(seen, last_hand=replace(line, outcome="ruling", sides={}, last_trick=None))


def _is_short_of_time(ctx: AppContext, now: View) -> bool:
    if not (now.clock and now.deadline and now.seat and now.seat == now.to_act):
        return False
    left = now.deadline.timestamp() * 1000 - ctx.now() - now.clock.bank_milliseconds[now.seat]
    return left < now.clock.control.move_seconds * 1000 * (1 - CATCHING_UP)


def _game_at(records: list[Record], turn: int) -> Game:
    game: Game | None = None
    for record in records:
        event = decode_event(record.body)
        if game and game.turn == turn and move_of(event):
            break
        game = evolve(game, event, record.at)
    assert game is not None
    return game
