"""Audits with the solver's review, which takes seconds and which anybody may ask for."""

from meldhall_engine.audit.findings import Audit
from meldhall_engine.audit.hand import audit
from meldhall_engine.audit.review import BUDGET, audit_with_review
from meldhall_engine.records import HandRecord
from meldhall_engine.refusals import Refusal
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall

# Strangers can fill only part of the queue, so they cannot shut a director out.
_QUEUE = 8
_QUEUE_FOR_STRANGERS = 3


class Busy(Refusal):
    """The same request may succeed in a moment."""


async def audit_hand(hall: Hall, viewer: Caller | None, record: HandRecord, solve: bool) -> Audit:
    """With `solve`, the audit has a `review`, or this raises `Busy`."""
    checked = audit(record)  # A bad record is refused here, and never waits.
    if not solve:
        return checked
    if hall.solvers.waiting >= (_QUEUE if viewer else _QUEUE_FOR_STRANGERS):
        raise Busy("solver_busy", "The solver is busy with other hands. Ask again in a moment.")
    return await hall.solvers.run(audit_with_review, record, BUDGET)
