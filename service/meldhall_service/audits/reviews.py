"""Audits with the solver's review, which takes seconds and which anybody may ask for."""

import asyncio

from meldhall_engine.audit.findings import Audit
from meldhall_engine.audit.hand import audit
from meldhall_engine.audit.review import BUDGET, audit_with_review
from meldhall_engine.records import HandRecord
from meldhall_engine.refusals import Refusal
from meldhall_service.runtime.callers import Account, Caller
from meldhall_service.runtime.context import AppContext

# How many reviews may be running or waiting. Everybody with no token counts as one account.
MOST_FOR_ONE = 3
MOST_FOR_A_DIRECTOR = 8
MOST_IN_ALL = 16

_STRANGERS = Account("strangers")


class SolverBusy(Refusal):
    """Too many reviews are waiting. The same request may succeed in a moment."""


async def audit_hand(
    ctx: AppContext, viewer: Caller | None, record: HandRecord, solve: bool
) -> Audit:
    """Audit a hand. With `solve`, add the solver's review, or raise `SolverBusy`."""
    checked = await asyncio.to_thread(audit, record)  # A bad record is refused without waiting.
    if not solve:
        return checked
    account = viewer.account if viewer and not viewer.guest else _STRANGERS
    queue = ctx.spare_processes.queue
    # Only a director's own reviews can shut a director out.
    if account.first:
        busy = queue.count(account) >= MOST_FOR_A_DIRECTOR
    else:
        busy = queue.count(account) >= MOST_FOR_ONE or queue.count() >= MOST_IN_ALL
    if busy:
        raise SolverBusy(
            "solver_busy", "The solver is busy with other hands. Ask again in a moment."
        )
    return await ctx.spare_processes.run(account, audit_with_review, record, BUDGET)
