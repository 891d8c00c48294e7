"""Looking at a game, waiting for a turn, and making a move."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from typing import get_args

from msgspec import Struct

from meldhall_engine.core.seats import SEAT_NAMES, Seat
from meldhall_engine.game import Command, Event, Game, MakeMove, View, view
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.turns import seat_that_made
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.moves import IllegalMove, Move, Play
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.tricks import Reason
from meldhall_service.games import devices, house_bots, quota
from meldhall_service.games.hosting import new_secret
from meldhall_service.games.presence import presence
from meldhall_service.projections import notices
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store import log
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.streams import Commit, Draft, Head
from meldhall_service.store.token_checks import DeferredTokenCheck
from meldhall_service.store.wakeups import Listener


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


async def turns(
    ctx: AppContext,
    caller: Caller,
    window: Window,
    wait: float,
    check_token_again: Callable[[], Awaitable[None]],
) -> Page[View]:
    """Wait up to `wait` seconds for games in which it is the caller's turn, or that have ended."""
    looks = itertools.count()

    async def check() -> Page[View]:
        has_waited = next(looks) > 0
        found, cursor = await _inboxes(ctx).read(caller.id, window)
        views = []
        for notice, head in zip(found, await _heads(ctx, found), strict=True):
            game = await devices.record_device(ctx, caller, head.state)
            # The game may have moved on since the notice was read.
            for seat in game.setup.seats_of(caller.id):
                if seat == game.to_act if notice.slot == notices.TURN else seat == notice.slot:
                    views.append(view(game, seat))
        if views and has_waited:
            await check_token_again()
        return Page(views, str(cursor))

    with presence(ctx).polling(caller.id):
        return await ctx.wakeups.until(caller.id, wait, check, lambda page: bool(page.items))


@per_worker
def _inboxes(ctx: AppContext) -> notices.Inboxes:
    return notices.Inboxes(ctx.db)


async def _heads(ctx: AppContext, found: list[notices.Notice]) -> list[Head[Game]]:
    """The games that some notices are about, no older than the notices."""
    cached = [head for notice in found if (head := ctx.games.cached_at(notice.game, notice.tip))]
    if len(cached) == len(found):
        return cached
    return await asyncio.gather(*(ctx.games.load(notice.game) for notice in found))


class SentMove(Struct, frozen=True):
    """A move as a player sends it. One who holds two seats may name the `seat`."""

    game: str
    seat: Seat | None
    turn: int
    move: Move


async def make_move(
    ctx: AppContext, caller: Caller, sent: SentMove, deferred: DeferredTokenCheck | None = None
) -> View:
    """Make a move, and give the view as it leaves the game. A repeat is made once."""
    made = await _make_move(ctx, caller, sent, deferred)
    return view(made.game, made.seat)


async def move_and_wait(
    ctx: AppContext,
    caller: Caller,
    sent: SentMove,
    deferred: DeferredTokenCheck | None,
    wait: float,
    check_token_again: Callable[[], Awaitable[None]],
) -> View:
    """Make a move, and wait up to `wait` seconds for the caller's next turn."""
    # Listening starts before the move, so that no later turn falls between the two.
    with ctx.wakeups.listen(notices.topic(caller.id, sent.game)) as listener:
        made = await _make_move(ctx, caller, sent, deferred)
        # A caller with two seats waits for either: waiting for one alone would block on the other.
        held = seats_held(made.game, caller)
        latest = await _wait_for_turn(ctx, listener, made.head, held, wait)
    # A token must see nothing that happened after it was revoked.
    if caller.device not in latest.good_tokens:
        await check_token_again()
    return view(latest.head.state, _first_to_act(latest.head.state, (made.seat, *held)))


class _Made(Struct):
    seat: Seat
    # The game as the move left it; and as it was committed, with the house bots' answers.
    game: Game
    head: Head[Game]


async def _make_move(
    ctx: AppContext, caller: Caller, sent: SentMove, deferred: DeferredTokenCheck | None
) -> _Made:
    game_id, turn, move = sent.game, sent.turn, sent.move
    # A revoked token must not be announced to the table as a second device.
    if deferred and not devices.is_recorded(ctx, caller, game_id):
        await deferred.make()
    presence(ctx).notice(caller.id)
    game = (await ctx.games.load_cached(game_id)).state
    seats = seats_held(game, caller, sent.seat)
    if not seats:
        raise Forbidden("not_seated", "You have no seat in this game.")
    if game.end or (len(seats) > 1 and game.turn != turn):
        game = (await ctx.games.load(game_id)).state
    # Even a refusal tells of the hand.
    game = await devices.record_device(ctx, caller, game)
    seat = _first_to_act(game, seats)
    payer = (
        await quota.account_charged_for_bots(ctx, game.setup)
        if house_bots.has_quick_bots(game)
        else None
    )

    def then(draft: "Draft[Game, Command, Event]") -> None:
        nonlocal game
        game = draft.state
        if payer:
            house_bots.add_quick_bot_moves(ctx, payer, draft)

    outages = await ctx.heartbeat.outages()
    command = MakeMove(seat, turn, move, new_secret(), caller.id, ctx.now(), outages)
    try:
        head = await ctx.games.execute(game_id, command, then=then, deferred=deferred)
    except IllegalMove as refusal:
        await _note_refused_card(ctx, game_id, command, refusal)
        raise
    except Conflict:
        history = (decode_event(r.body) for r in await log.read(ctx.db, game_id))
        mover = seat_that_made(move, turn, history)
        if mover is None or mover not in seats:
            raise
        await devices.record_device(ctx, caller, (await ctx.games.load(game_id)).state)
        head = await ctx.games.load_cached(game_id)
        return _Made(mover, head.state, head)
    return _Made(seat, game, head)


def _first_to_act(game: Game, seats: tuple[Seat, ...]) -> Seat:
    return game.to_act if game.to_act is not None and game.to_act in seats else seats[0]


async def _wait_for_turn(
    ctx: AppContext, listener: Listener, head: Head[Game], seats: tuple[Seat, ...], wait: float
) -> Commit[Game]:
    give_up = time.monotonic() + wait
    # The move's own commit may have brought the next turn.
    latest: Commit[Game] = listener.news
    if latest is None or latest.head is not head:
        latest = Commit(head)
    while not ((game := latest.head.state).end or game.to_act in seats or ctx.wakeups.closed):
        if (left := give_up - time.monotonic()) <= 0:
            break
        news: Commit[Game] | None = await ctx.wakeups.hear(listener, left)
        if news is None:
            latest = Commit(await ctx.games.load(game.setup.id))
        # News from before the move is of a turn that has been taken.
        elif news.head.tip.version > latest.head.tip.version:
            latest = news
    return latest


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
