"""Looking at a game, waiting for a turn, and making a move."""

import asyncio
from typing import get_args

from meldhall_engine.core.seats import SEAT_NAMES, Seat
from meldhall_engine.game import Game, MakeMove, View, view
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.turns import seat_that_made
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.moves import IllegalMove, Move, Play
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.tricks import Reason
from meldhall_service.games import devices
from meldhall_service.games.hosting import new_secret
from meldhall_service.games.presence import presence
from meldhall_service.projections import notices
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log
from meldhall_service.store.paging import Page, Window


def seats_held(game: Game, caller: Caller | None, seat: Seat | None = None) -> tuple[Seat, ...]:
    """The caller's seats, or just the one that they name. With none, they must be free to watch."""
    held = game.setup.seats_of(caller.id) if caller else ()
    check_may_watch(game, held)
    if seat is not None and seat not in held:
        raise Forbidden("not_your_seat", f"You do not sit {SEAT_NAMES[seat]} in this game.")
    return (seat,) if seat else held


async def current_view(
    ctx: AppContext, caller: Caller | None, game_id: str, seat: Seat | None
) -> View:
    """The game as the caller's seat sees it now, or as a spectator does."""
    game = await devices.record_device(ctx, caller, (await ctx.games.load(game_id)).state)
    seats = seats_held(game, caller, seat)
    return view(game, _first_to_act(game, seats) if seats else None)


async def turns(ctx: AppContext, caller: Caller, window: Window, wait: float) -> Page[View]:
    """Wait up to `wait` seconds for games in which it is the caller's turn, or that have ended."""

    async def check() -> Page[View]:
        found, cursor = await notices.read(ctx.db, caller.id, window)
        heads = await asyncio.gather(*(ctx.games.load(notice.game) for notice in found))
        views = []
        for notice, head in zip(found, heads, strict=True):
            game = await devices.record_device(ctx, caller, head.state)
            # The game may have moved on since the notice was read.
            for seat in game.setup.seats_of(caller.id):
                if seat == game.to_act if notice.slot == notices.TURN else seat == notice.slot:
                    views.append(view(game, seat))
        return Page(views, str(cursor))

    with presence(ctx).polling(caller.id):
        return await ctx.wakeups.until(caller.id, wait, check, lambda page: bool(page.items))


async def make_move(
    ctx: AppContext,
    caller: Caller,
    game_id: str,
    seat: Seat | None,
    turn: int,
    move: Move,
    wait: float,
) -> View:
    """Make a move, and wait up to `wait` seconds for the next turn. A repeat is made once."""
    presence(ctx).notice(caller.id)
    game = (await ctx.games.load_cached(game_id)).state
    seats = seats_held(game, caller, seat)
    if not seats:
        raise Forbidden("not_seated", "You have no seat in this game.")
    if game.end or (len(seats) > 1 and game.turn != turn):
        game = (await ctx.games.load(game_id)).state
    # Even a refusal tells of the hand.
    game = await devices.record_device(ctx, caller, game)
    seat = _first_to_act(game, seats)

    outages = await ctx.heartbeat.outages()
    command = MakeMove(seat, turn, move, new_secret(), caller.id, ctx.now(), outages)
    try:
        game = (await ctx.games.execute(game_id, command)).state
    except IllegalMove as refusal:
        await _note_refused_card(ctx, game_id, command, refusal)
        raise
    except Conflict:
        history = (decode_event(r.body) for r in await log.read(ctx.db, game_id))
        mover = seat_that_made(move, turn, history)
        if mover is None or mover not in seats:
            raise
        game = await devices.record_device(ctx, caller, (await ctx.games.load(game_id)).state)
        seat = mover

    if not wait:
        return view(game, seat)
    # A caller with two seats waits for either: waiting for one alone would block on the other.
    held = seats_held(game, caller)
    game = await _wait_for_turn(ctx, caller, game, held, wait)
    return view(game, _first_to_act(game, (seat, *held)))


def _first_to_act(game: Game, seats: tuple[Seat, ...]) -> Seat:
    return game.to_act if game.to_act is not None and game.to_act in seats else seats[0]


async def _wait_for_turn(
    ctx: AppContext, caller: Caller, game: Game, seats: tuple[Seat, ...], wait: float
) -> Game:
    def has_come(game: Game) -> bool:
        return game.end is not None or game.to_act in seats

    async def reload() -> Game:
        return (await ctx.games.load(game.setup.id)).state

    topic = notices.topic(caller.id, game.setup.id)
    return game if has_come(game) else await ctx.wakeups.until(topic, wait, reload, has_come)


async def _note_refused_card(
    ctx: AppContext, game_id: str, command: MakeMove, refusal: IllegalMove
) -> None:
    """Put an attempt to renege on the player's conduct record, once a turn."""
    if isinstance(command.move, Play) and refusal.reason in get_args(Reason):
        hand = (await ctx.games.load_cached(game_id)).state.hand.number
        await ctx.db.execute(
            """
            INSERT INTO refused_cards (game, turn, hand, player, card, reason)
            VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING
            """,
            game_id,
            command.turn,
            hand,
            command.actor,
            command.move.card,
            refusal.reason,
        )
