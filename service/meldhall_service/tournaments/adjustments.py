"""Giving an entrant a bonus or penalty, and showing those that count."""

from collections import defaultdict
from functools import partial
from hashlib import sha256

import msgspec
from msgspec import Struct

from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament.commands import Adjust
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.ids import new_id
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.tournaments.directing import execute, load_as_director


class AdjustmentView(Struct):
    """A bonus, or with `points` below zero a penalty, in the standings of that `stage`."""

    id: str
    stage: int
    points: int
    reason: str


async def adjust(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    entrant: str,
    points: int,
    reason: str,
    stage: int | None,
    confirm: bool,
) -> str:
    """Give a bonus or penalty, and return its id. With no `key`, a repeat is known by its words."""
    tournament = await load_as_director(ctx, caller, tournament_id)
    people = tournament.everyone_in(tournament.entrant(entrant).id)
    reason = " ".join(texts.clean_text(reason, "reason").split())
    if key is None:
        # Counting those taken back lets the same one be given again afterwards.
        own = (each for each in tournament.adjustments.values() if each.entrant == entrant)
        undone = sum(each.taken_back and each.points == points for each in own)
        first = tournament.first_players(entrant)
        request = msgspec.json.encode(
            [tournament_id, entrant, first, points, reason, stage, undone]
        )
        key = RequestKey(caller.id, f"adjustment {sha256(request).hexdigest()}", b"", ctx.now())
    reason_ref, keep_reason = texts.reference_and_write(reason, people)
    command = Adjust(new_id("j"), entrant, points, reason_ref, stage, confirm=confirm)
    act = partial(execute, ctx, caller, tournament_id, command, keep_reason)
    return await run_once(ctx.db, key, command.id, act)


async def by_entrant(ctx: AppContext, tournament: Tournament) -> dict[str, list[AdjustmentView]]:
    """List each entrant's adjustments that count, oldest first."""
    counted = tournament.counted_adjustments()
    reasons = await texts.fetch(ctx.db, (each.reason for each in counted)) if counted else {}
    views = defaultdict(list)
    for each in counted:
        reason = reasons.get(each.reason.id, texts.ERASED)
        views[each.entrant].append(AdjustmentView(each.id, each.stage, each.points, reason))
    return views
