"""Table talk. Unless the rules allow it, a remark is held back until its hand is over."""

from datetime import datetime

import msgspec

from meldhall_engine.core.seats import Seat
from meldhall_engine.game import LogRemark, may_see
from meldhall_engine.game.events import RemarkMade
from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_service.games import devices
from meldhall_service.games.play import seats_held
from meldhall_service.projections import jobs
from meldhall_service.projections.game_stream import hand_opened_topic
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import outbox, texts
from meldhall_service.store.database import Write, commit, run_writes
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.request_keys import RequestKey, run_once

MOST_IN_A_HAND = 20

_decode = msgspec.json.Decoder(RemarkMade).decode


class Remark(msgspec.Struct):
    id: str
    hand: int
    seat: Seat
    said_at: datetime
    text: str


async def say(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    game_id: str,
    seat: Seat | None,
    text: str,
) -> str:
    """Store a remark, which is logged once the other players may see it."""
    game = await devices.record_device(ctx, caller, (await ctx.games.load(game_id)).state)
    seats = seats_held(game, caller, seat)
    if not seats:
        raise Forbidden("not_seated", "You have no seat in this game.")
    ref, keep_text = texts.reference_and_write(texts.clean_text(text), [caller.id])
    remark = RemarkMade(game.hand.number, seats[0], ctx.now(), ref)
    job, opening = jobs.PutRemarkOnRecord(game_id, remark), hand_opened_topic(game_id, remark.hand)
    row = (game_id, remark.hand, remark.seat)

    async def store(*writes: Write) -> None:
        insert = "INSERT INTO remarks (game, hand, seat, event) VALUES ($1, $2, $3, $4)"
        keep_remark = Write(insert, (*row, msgspec.json.encode(remark).decode()))
        async with ctx.db.acquire() as connection, connection.transaction():
            # Remarks that are sent at once are counted one after another.
            lock = "SELECT pg_advisory_xact_lock(hashtextextended('remarks ' || $1 || $2, 0))"
            await connection.execute(lock, game_id, remark.seat)
            said = "SELECT count(*) FROM remarks WHERE game = $1 AND hand = $2 AND seat = $3"
            if await connection.fetchval(said, *row) >= MOST_IN_A_HAND:
                raise Conflict("too_much_talk", f"A seat has {MOST_IN_A_HAND} remarks a hand.")
            parked = outbox.enqueue_parked(job, opening)
            await run_writes(connection, (*writes, keep_text, keep_remark, parked))
        # Asked afresh, since the hand may have opened just before the job was parked.
        if may_see((await ctx.games.load(game_id)).state, (), remark):
            await commit(ctx.db, outbox.release(opening))
            ctx.wakeups.wake(outbox.TOPIC)

    return await run_once(ctx.db, key, ref.id, store)


async def log_held_remark(ctx: AppContext, job: jobs.PutRemarkOnRecord) -> None:
    """Add a remark that was held back to its game's log."""
    speaker = (await ctx.games.load_cached(job.game)).state.setup.seats[job.remark.seat]
    await ctx.games.execute(job.game, LogRemark(job.remark, speaker, ctx.now()))


async def list_visible(
    ctx: AppContext, caller: Caller | None, game_id: str, window: Window
) -> Page[Remark]:
    game = await devices.record_device(ctx, caller, (await ctx.games.load(game_id)).state)
    seats = seats_held(game, caller)
    rows = await ctx.db.fetch("SELECT event FROM remarks WHERE game = $1 ORDER BY number", game_id)
    page = window.of([said for row in rows if may_see(game, seats, said := _decode(row["event"]))])
    words = await texts.fetch(ctx.db, (said.text for said in page.items))
    items = [
        Remark(
            r.text.id, r.hand, r.seat, as_datetime(r.said_at), words.get(r.text.id, texts.ERASED)
        )
        for r in page.items
    ]
    return Page(items, page.next)
