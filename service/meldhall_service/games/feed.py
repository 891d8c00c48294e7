"""A game's events, as the caller may see them."""

import time
from collections.abc import AsyncIterator

from meldhall_engine.core.seats import Seat
from meldhall_engine.game import Game
from meldhall_engine.game.log import LoggedEvent, logged_event_for
from meldhall_service.games import devices
from meldhall_service.games.play import seats_held
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.streams import Commit
from meldhall_service.store.wakeups import Listener

_STREAMED_AT_ONCE = 200
_KEEP_ALIVE_SECONDS = 15


async def events(
    ctx: AppContext, caller: Caller | None, game_id: str, seat: Seat | None, window: Window
) -> Page[LoggedEvent]:
    head = await ctx.games.load(game_id)
    seats = seats_held(head.state, caller, seat)
    items = await _read(ctx, caller, Commit(head), seats, window)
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
        with ctx.wakeups.listen(game_id) as listener:
            news: Commit[Game] = Commit(await ctx.games.load(game_id))
            while not ctx.wakeups.closed:
                news = await _wait_for_events(ctx, listener, news, seen)
                batch = await _read(ctx, caller, news, seats, Window(seen, _STREAMED_AT_ONCE))
                if news.head.state.end and not batch:
                    return
                seen += len(batch)
                yield batch

    return None if start.state.end and after >= start.tip.version else batches(after)


async def _wait_for_events(
    ctx: AppContext, listener: Listener, news: Commit[Game], seen: int
) -> Commit[Game]:
    """Wait until there are events after `seen`, or it is time to keep the line alive."""
    give_up, game_id = time.monotonic() + _KEEP_ALIVE_SECONDS, news.head.state.setup.id
    if news.head.state.end:
        # A ruling may have reopened the game while a slow reader was being sent its end.
        news = Commit(await ctx.games.load(game_id))
    while news.head.tip.version <= seen and not (news.head.state.end or ctx.wakeups.closed):
        if (left := give_up - time.monotonic()) <= 0:
            break
        heard: Commit[Game] | None = await ctx.wakeups.hear(listener, left)
        news = heard or Commit(await ctx.games.load(game_id))
    return news


async def _read(
    ctx: AppContext,
    caller: Caller | None,
    news: Commit[Game],
    seats: tuple[Seat, ...],
    window: Window,
) -> list[LoggedEvent]:
    game, records = news.head.state, news.records
    await devices.record_device(ctx, caller, game)
    through = min(news.head.tip.version, window.offset + window.limit)
    if through <= window.offset:
        return []
    if not (records and (records[0].version - 1, records[-1].version) == (window.offset, through)):
        records = await ctx.games.read(game.setup.id, window.offset, through)
    return [logged_event_for(game, seats, record) for record in records]
