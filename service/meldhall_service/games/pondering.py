"""The turns of house bots that think for too long to do it on the event loop."""

import asyncio
import logging
from contextlib import suppress
from random import Random

from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.game import Game, MakeMove, view
from meldhall_engine.refusals import Conflict
from meldhall_engine.seats import Seat
from meldhall_service.games.hosting import new_secret
from meldhall_service.hall import Hall
from meldhall_service.store import sweeper
from meldhall_service.store.leasing import LEASE_MILLISECONDS
from meldhall_service.store.streams import Head

_log = logging.getLogger(__name__)


def begin(hall: Hall, head: Head[Game], seat: Seat) -> None:
    """Returns at once, so that a queue of these holds up no clock and no other bot."""
    turn = _turn_of(head.state)
    if turn not in hall.pondering:
        hall.pondering[turn] = asyncio.create_task(_take_turn(hall, head, seat))
        hall.pondering[turn].add_done_callback(lambda _: hall.pondering.pop(turn))


async def stop(hall: Hall) -> None:
    """Turns that are dropped fall due again when their leases run out."""
    tasks = list(hall.pondering.values())
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def _take_turn(hall: Hall, head: Head[Game], seat: Seat) -> None:
    game, id_ = head.state, head.state.setup.id
    player = game.setup.seats[seat]
    thought = asyncio.create_task(hall.thinkers.run(HOUSE_BOTS[player], view(game, seat), Random()))
    try:
        # While the lease is kept up, no other worker begins the same turn.
        while not (await asyncio.wait([thought], timeout=LEASE_MILLISECONDS / 3000))[0]:
            await sweeper.set_due(hall.pool, id_, head.tip.version, hall.now() + LEASE_MILLISECONDS)
        # Meanwhile the game may have been paused, or a ruling may have voided the hand.
        head = await hall.games.load(id_)
        if _turn_of(head.state) == _turn_of(game):
            move = MakeMove(seat, game.turn, thought.result(), new_secret(), player, hall.now())
            with suppress(Conflict):
                await hall.games.execute(id_, move, only_at=head.tip)
    except Exception:
        _log.exception("%s could not move in %s, and will try again.", player, id_)
    finally:
        thought.cancel()


def _turn_of(game: Game) -> tuple[str, int, int]:
    return game.setup.id, game.hand.number, game.turn
