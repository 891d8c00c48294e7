"""A game's events, as the caller may see them."""

from collections.abc import AsyncIterator
from functools import partial

from meldhall_engine.core.seats import Seat
from meldhall_engine.game import Game
from meldhall_engine.game.log import LoggedEvent, logged_event_for
from meldhall_service.games import devices
from meldhall_service.games.play import seats_held
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.streams import Head

_STREAMED_AT_ONCE = 200
_KEEP_ALIVE_SECONDS = 15


async def events(
    ctx: AppContext, caller: Caller | None, game_id: str, seat: Seat | None, window: Window
) -> Page[LoggedEvent]:
    head = await ctx.games.load(game_id)
    items = await _read(ctx, caller, head, seats_held(head.state, caller, seat), window)
    more = items and items[-1].version < head.tip.version
    return Page(items, str(items[-1].version) if more else None)


async def follow(
    ctx: AppContext, caller: Caller | None, game_id: str, seat: Seat | None, after: int
) -> AsyncIterator[list[LoggedEvent]] | None:
    """Events as they happen, to the game's end. An empty batch is a chance to keep the line alive.

    None means that there are no more. Nothing is queued: a slow reader only falls behind.
    """
    start = await ctx.games.load(game_id)
    seats = seats_held(start.state, caller, seat)

    async def batches(seen: int) -> AsyncIterator[list[LoggedEvent]]:
        def has_news(head: Head[Game]) -> bool:
            return head.tip.version > seen or head.state.end is not None

        while not ctx.wakeups.closed:
            load = partial(ctx.games.load, game_id)
            head = await ctx.wakeups.until(game_id, _KEEP_ALIVE_SECONDS, load, has_news)
            batch = await _read(ctx, caller, head, seats, Window(seen, _STREAMED_AT_ONCE))
            if head.state.end and not batch:
                return
            seen += len(batch)
            yield batch

    return None if start.state.end and after >= start.tip.version else batches(after)


async def _read(
    ctx: AppContext,
    caller: Caller | None,
    head: Head[Game],
    seats: tuple[Seat, ...],
    window: Window,
) -> list[LoggedEvent]:
    await devices.record_device(ctx, caller, head.state)
    through = min(head.tip.version, window.offset + window.limit)
    if through <= window.offset:
        return []
    records = await log.read(ctx.db, head.state.setup.id, window.offset, through)
    return [logged_event_for(head.state, seats, record) for record in records]
