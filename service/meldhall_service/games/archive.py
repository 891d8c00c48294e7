"""The hand records of all a player's finished games."""

import asyncio
from collections.abc import AsyncIterator
from datetime import datetime

import msgspec
from msgspec import Struct

from meldhall_engine.chain import Record
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.game import Event, Game, evolve
from meldhall_engine.game.events import Ending
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.views import as_datetime
from meldhall_engine.records import write_record
from meldhall_engine.records.from_log import records_of
from meldhall_service.accounts import players
from meldhall_service.projections import notices
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log

_AT_ONCE = 100


class ArchivedGame(Struct):
    cursor: str
    game: str
    ladder: str | None
    seats: dict[Seat, str]
    scores: dict[Side, int]
    winner: Side | None
    ending: Ending
    ended_at: datetime
    hands: list[str]


async def of_player(
    ctx: AppContext, caller: Caller, player: str, after: int
) -> AsyncIterator[bytes]:
    """Yield a line of JSON for each game.

    The cursor is a place in the inbox, so no game is skipped.
    """
    await players.check_may_manage(ctx, caller, player)

    async def lines(cursor: int) -> AsyncIterator[bytes]:
        while ended := await notices.read_game_end_notices(ctx.db, player, cursor, _AT_ONCE):
            for cursor, game_id, seat in ended:
                game, events = await asyncio.to_thread(_replay, await log.read(ctx.db, game_id))
                if game.veiled:
                    # Its twin will soon end. To go on would put the cursor past it.
                    return
                if game.end and seat == game.setup.seats_of(player)[0]:
                    archived = await asyncio.to_thread(_archived, cursor, game, events)
                    yield msgspec.json.encode(archived) + b"\n"

    return lines(after)


def _replay(records: list[Record]) -> tuple[Game, list[Event]]:
    """Fold a game without the cache, from which a long download would push the live games."""
    game, events = None, []
    for record in records:
        events.append(decode_event(record.body))
        game = evolve(game, events[-1], record.at)
    assert game is not None
    return game, events


def _archived(cursor: int, game: Game, events: list[Event]) -> ArchivedGame:
    assert game.end is not None
    return ArchivedGame(
        cursor=str(cursor),
        game=game.setup.id,
        ladder=game.setup.ladder,
        seats=game.setup.seats,
        scores=game.scores,
        winner=game.end.winner,
        ending=game.end.ending,
        ended_at=as_datetime(game.ended_at),
        hands=[write_record(record) for record in records_of(events)],
    )
