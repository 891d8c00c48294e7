"""Playing house bots' turns.

Quick bots' moves commit together with the move before them. A slow bot, or one over its share,
moves in the background.
"""

import asyncio
import logging
import os
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom

from meldhall_engine.bots import HOUSE_BOTS, SLOW_BOTS
from meldhall_engine.core.seats import Seat
from meldhall_engine.game import Command, Event, Game, MakeMove, legal_moves, view
from meldhall_engine.moves import Move
from meldhall_engine.refusals import Conflict
from meldhall_service.games import quota
from meldhall_service.games.hosting import new_secret
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.runtime.fair_shares import CpuTimed, Share
from meldhall_service.runtime.process_pool import ProcessPool
from meldhall_service.store import sweeper
from meldhall_service.store.leasing import LEASE_MILLISECONDS
from meldhall_service.store.streams import Draft, Head

# About what leasing a game and storing a move cost, in tasks that many games share.
_SECONDS_TO_STORE = 0.0005
_MOST_PROCESSES = 4
# The event loop is held for a whole run, so a table of house bots must not play to the end in one.
_LONGEST_RUN = 12
_QUICK_BOTS = HOUSE_BOTS.keys() - SLOW_BOTS

_rng = SystemRandom()
_log = logging.getLogger(__name__)


@per_worker
def bot_processes(ctx: AppContext) -> ProcessPool:
    """The processes in which slow bots choose their moves. One core is left for the server."""
    each = min(_MOST_PROCESSES, max(1, (os.cpu_count() or 1) - 1))
    return ctx.add_process_pool(ProcessPool(each))


@per_worker
def move_tasks(ctx: AppContext) -> dict[tuple[str, int, int], asyncio.Task[None]]:
    """The moves that are being worked out in the background, by game, hand and turn."""
    return {}


def has_quick_bots(game: Game) -> bool:
    return not _QUICK_BOTS.isdisjoint(game.setup.seats.values())


def add_quick_bot_moves(
    ctx: AppContext, account: Account, draft: Draft[Game, Command, Event]
) -> None:
    """Add the moves of the quick bots whose turns come next. The sweeper makes any others."""
    seats = draft.state.setup.seats
    for _ in range(_LONGEST_RUN):
        game, seat = draft.state, draft.state.to_act
        if seat is None or seats[seat] not in _QUICK_BOTS:
            return
        share = ctx.shares.of(account)
        if share.must_wait:
            return
        try:
            with share.paying():
                draft.follow_with(_command(ctx, game, seat, None))
        except Exception:
            # The moves before it must not be lost.
            _log.exception("%s could not move in %s.", seats[seat], game.setup.id)
            return


async def take_turn(ctx: AppContext, head: Head[Game], seat: Seat) -> Head[Game] | None:
    """Make a house bot's move and return the game, or return None if it will be made later.

    So a queue of turns holds up no clock and nobody else's bots.
    """
    game, turn = head.state, _turn_of(head.state)
    account = await quota.account_charged_for_bots(ctx, game.setup)
    pending = move_tasks(ctx)
    if turn in pending:
        return None
    share = ctx.shares.of(account)
    if game.setup.seats[seat] not in SLOW_BOTS and not share.must_wait:
        return await _move(ctx, account, share, head, seat, None)
    pending[turn] = asyncio.create_task(_move_later(ctx, account, share, head, seat))
    pending[turn].add_done_callback(lambda _: pending.pop(turn))
    return None


async def cancel_background_moves(ctx: AppContext) -> None:
    """Cancel the moves in the background. They fall due again when their leases run out."""
    tasks = list(move_tasks(ctx).values())
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def _move_later(
    ctx: AppContext, account: Account, share: Share, head: Head[Game], seat: Seat
) -> None:
    """Work out a move while keeping the game's lease, and make it if the turn still stands."""
    game, id_ = head.state, head.state.setup.id
    player = game.setup.seats[seat]

    async def think() -> Move | None:
        await share.wait()
        if player not in SLOW_BOTS:
            return None
        return await bot_processes(ctx).run(account, HOUSE_BOTS[player], view(game, seat), Random())

    thought = asyncio.create_task(think())
    try:
        while True:
            await asyncio.wait([thought], timeout=LEASE_MILLISECONDS / 3000)
            # Meanwhile the game may have been paused or called off, or its hand voided.
            head = await ctx.games.load(id_)
            if _turn_of(head.state) != _turn_of(game) or head.state.to_act != seat:
                return
            if thought.done():
                await _move(ctx, account, share, head, seat, thought.result())
                return
            # While the lease is kept up, no other worker begins the same turn.
            await sweeper.set_due(ctx.db, id_, head.tip.version, ctx.now() + LEASE_MILLISECONDS)
    except Exception:
        _log.exception("%s could not move in %s, and will try again.", player, id_)
    finally:
        thought.cancel()


async def _move(
    ctx: AppContext,
    account: Account,
    share: Share,
    head: Head[Game],
    seat: Seat,
    thought: Move | None,
) -> Head[Game]:
    """Store a bot's move with any that follow at once, and charge its share."""

    async def choose_and_move() -> Head[Game]:
        command, then = (
            _command(ctx, head.state, seat, thought),
            partial(add_quick_bot_moves, ctx, account),
        )
        # Another worker may have got there first.
        with suppress(Conflict):
            return await ctx.games.execute(
                head.state.setup.id, command, only_at=head.tip, then=then
            )
        return head

    work = CpuTimed(choose_and_move())
    try:
        return await work
    finally:
        share.charge(work.seconds + _SECONDS_TO_STORE)


def _command(ctx: AppContext, game: Game, seat: Seat, thought: Move | None) -> MakeMove:
    """Return a bot's move as a command. With no `thought`, the bot chooses now."""
    player = game.setup.seats[seat]
    move = thought or _forced_card(game) or HOUSE_BOTS[player](view(game, seat), _rng)
    return MakeMove(seat, game.turn, move, new_secret(), player, ctx.now())


def _forced_card(game: Game) -> Move | None:
    """The only card that may be played, about which no bot need be asked."""
    legal = legal_moves(game) if game.phase == "play" else ()
    return legal[0] if len(legal) == 1 else None


def _turn_of(game: Game) -> tuple[str, int, int]:
    return game.setup.id, game.hand.number, game.turn
