"""The luck of a game's deals: as it was stored, or else worked out between other requests."""

import asyncio
from collections.abc import Iterable
from functools import partial
from time import perf_counter

import msgspec

from meldhall_engine.game import Game
from meldhall_engine.game.events import CardsDealt
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.luck.deals import Points, mean_scores, playout_scores
from meldhall_engine.luck.games import (
    GameLuck,
    cards_dealt_by_seat,
    counted_hands,
    game_luck,
    hand_was_finished,
)
from meldhall_service.runtime.bounded_cache import BoundedCache
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store import log

# A deal takes less time than a call to another process would, and a low-priority process can
# starve on a busy host. So the event loop does the playouts, for this long in each of its turns.
_SLICE_SECONDS = 0.00025

_decode_dealt = msgspec.json.Decoder(CardsDealt).decode
_decode_stored = msgspec.json.Decoder(dict[int, Points]).decode


@per_worker
def luck_cache(ctx: AppContext) -> BoundedCache[Points]:
    return BoundedCache()


@per_worker
def _one_slice_at_a_time(ctx: AppContext) -> asyncio.Lock:
    return asyncio.Lock()


async def of_game(ctx: AppContext, game_id: str) -> GameLuck:
    """The luck of the hands that are over, whose cards anybody may see."""
    game = (await ctx.games.load(game_id)).state
    check_may_watch(game)
    return await _so_far(ctx, game)


async def of_cached_game(ctx: AppContext, game_id: str) -> GameLuck | None:
    """Return the luck so far of a game that has just been loaded, or None while it is veiled."""
    game = (await ctx.games.load_cached(game_id)).state
    return None if game.veiled else await _so_far(ctx, game)


async def _so_far(ctx: AppContext, game: Game) -> GameLuck:
    return game_luck(
        game, await of_hands(ctx, game, filter(hand_was_finished, counted_hands(game)))
    )


async def of_hands(ctx: AppContext, game: Game, lines: Iterable[SheetLine]) -> dict[int, Points]:
    """The luck of these lines of a game's sheet, by the number of the hand."""
    id_, dealt = game.setup.id, list[CardsDealt]()
    kept: dict[int, Points] | None = None

    async def find(line: SheetLine) -> Points:
        nonlocal kept
        if kept is None:
            kept = await stored_luck(ctx, id_)
        if line.hand in kept:
            return kept[line.hand]
        if not dealt:
            records = await log.read_events_of_type(ctx.db, id_, "cards_dealt", 0)
            dealt.extend(_decode_dealt(record.body) for record in records)
        return await _in_slices(
            ctx, playout_scores(game.rules, cards_dealt_by_seat(dealt, line.hand))
        )

    recent = luck_cache(ctx)
    return {line.hand: await recent.get((id_, line.hand), partial(find, line)) for line in lines}


async def stored_luck(ctx: AppContext, game_id: str) -> dict[int, Points]:
    hands = await ctx.db.fetchval("SELECT hands FROM game_luck WHERE game = $1", game_id)
    return _decode_stored(hands) if hands else {}


async def _in_slices(ctx: AppContext, remaining: Iterable[Points | None]) -> Points:
    scores, left = list[Points](), iter(remaining)
    while True:
        async with _one_slice_at_a_time(ctx):
            await asyncio.sleep(0)
            until = perf_counter() + _SLICE_SECONDS
            for score in left:
                if score:
                    scores.append(score)
                if perf_counter() > until:
                    break
            else:
                return mean_scores(scores)
