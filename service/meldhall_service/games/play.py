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
from meldhall_service.callers import Caller
from meldhall_service.games import devices, notices
from meldhall_service.games.hosting import new_secret
from meldhall_service.hall import Hall
from meldhall_service.paging import Page, Window
from meldhall_service.store import log


def seats_held(game: Game, caller: Caller | None, seat: Seat | None = None) -> tuple[Seat, ...]:
    """The caller's seats, or just the one that they name. With none, they must be free to watch."""
    held = game.setup.seats_of(caller.id) if caller else ()
    check_may_watch(game, held)
    if seat is not None and seat not in held:
        raise Forbidden("not_your_seat", f"You do not sit {SEAT_NAMES[seat]} in this game.")
    return (seat,) if seat else held


async def look(hall: Hall, caller: Caller | None, game_id: str, seat: Seat | None) -> View:
    game = await devices.take_up(hall, caller, (await hall.games.load(game_id)).state)
    seats = seats_held(game, caller, seat)
    return view(game, _first_to_act(game, seats) if seats else None)


async def turns(hall: Hall, caller: Caller, window: Window, wait: float) -> Page[View]:
    async def check() -> Page[View]:
        found, cursor = await notices.read(hall.pool, caller.id, window)
        heads = await asyncio.gather(*(hall.games.load(notice.game) for notice in found))
        views = []
        for notice, head in zip(found, heads, strict=True):
            game = await devices.take_up(hall, caller, head.state)
            # The game may have moved on since the notice was read.
            for seat in game.setup.seats_of(caller.id):
                if seat == game.to_act if notice.slot == notices.TURN else seat == notice.slot:
                    views.append(view(game, seat))
        return Page(views, str(cursor))

    with hall.presence.polling(caller.id):
        return await hall.wakeups.until(caller.id, wait, check, lambda page: bool(page.items))


async def make_move(
    hall: Hall, caller: Caller, game_id: str, seat: Seat | None, turn: int, move: Move, wait: float
) -> View:
    hall.presence.notice(caller.id)
    game = (await hall.games.recall(game_id)).state
    seats = seats_held(game, caller, seat)
    if not seats:
        raise Forbidden("not_seated", "You have no seat in this game.")
    if game.end or (len(seats) > 1 and game.turn != turn):
        game = (await hall.games.load(game_id)).state
    # Even a refusal tells of the hand.
    game = await devices.take_up(hall, caller, game)
    seat = _first_to_act(game, seats)

    outages = await hall.heartbeat.outages()
    command = MakeMove(seat, turn, move, new_secret(), caller.id, hall.now(), outages)
    try:
        game = (await hall.games.execute(game_id, command)).state
    except IllegalMove as refusal:
        await _note_refused_card(hall, game_id, command, refusal)
        raise
    except Conflict:
        history = (decode_event(r.body) for r in await log.read(hall.pool, game_id))
        mover = seat_that_made(move, turn, history)
        if mover is None or mover not in seats:
            raise
        game = await devices.take_up(hall, caller, (await hall.games.load(game_id)).state)
        seat = mover

    if not wait:
        return view(game, seat)
    # A caller with two seats waits for either: waiting for one alone would block on the other.
    held = seats_held(game, caller)
    game = await _wait_for_turn(hall, caller, game, held, wait)
    return view(game, _first_to_act(game, (seat, *held)))


def _first_to_act(game: Game, seats: tuple[Seat, ...]) -> Seat:
    return game.to_act if game.to_act is not None and game.to_act in seats else seats[0]


async def _wait_for_turn(
    hall: Hall, caller: Caller, game: Game, seats: tuple[Seat, ...], wait: float
) -> Game:
    def has_come(game: Game) -> bool:
        return game.end is not None or game.to_act in seats

    async def reload() -> Game:
        return (await hall.games.load(game.setup.id)).state

    topic = notices.topic(caller.id, game.setup.id)
    return game if has_come(game) else await hall.wakeups.until(topic, wait, reload, has_come)


async def _note_refused_card(
    hall: Hall, game_id: str, command: MakeMove, refusal: IllegalMove
) -> None:
    """An attempt to renege goes on the player's conduct record, once a turn."""
    if isinstance(command.move, Play) and refusal.reason in get_args(Reason):
        hand = (await hall.games.recall(game_id)).state.hand.number
        await hall.pool.execute(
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
