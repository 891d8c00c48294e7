"""A dispute's state, and applying an event to it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.core.seats import Side
from meldhall_engine.dispute import events as ev

Status = Literal["open", "ruled", "appealed", "lapsed", "withdrawn"]


class Dispute(Struct, frozen=True):
    """A dispute as its events so far leave it.

    `deadline` is for a ruling while one is awaited, and otherwise for an appeal.
    """

    case: ev.Case
    status: Status = "open"
    deadline: int = 0
    referee: str | None = None
    # The side that filed it or last appealed, and the status if that is withdrawn.
    raised_by: Side | None = None
    if_withdrawn: Status = "withdrawn"
    steps: tuple[tuple[int, ev.Step], ...] = ()
    # Outages before this are no concern of the deadline's, or have been credited.
    credited_until: int = 0

    @property
    def awaits_ruling(self) -> bool:
        return self.status in ("open", "appealed")

    @property
    def rulings(self) -> list[ev.RulingMade]:
        return [step for _, step in self.steps if isinstance(step, ev.RulingMade)]

    @property
    def appeals(self) -> list[ev.AppealLodged]:
        return [step for _, step in self.steps if isinstance(step, ev.AppealLodged)]


_STATUS_AFTER: dict[type, Status] = {
    ev.DisputeFiled: "open",
    ev.RulingMade: "ruled",
    ev.AppealLodged: "appealed",
    ev.DisputeLapsed: "lapsed",
}


def evolve(dispute: Dispute | None, event: ev.Event, at: int = 0) -> Dispute:
    if isinstance(event, ev.DisputeFiled):
        dispute = Dispute(event.case)
    assert dispute is not None
    if isinstance(event, ev.SeatsCorrected):
        return replace(
            dispute, case=replace(dispute.case, seats=event.seats, parties=event.parties)
        )
    if isinstance(event, ev.CoDirectorsChanged):
        return replace(dispute, case=replace(dispute.case, co_directors=event.co_directors))
    if isinstance(event, ev.TimeCredited):
        deadline = dispute.deadline + event.milliseconds
        return replace(dispute, deadline=deadline, credited_until=event.until)
    dispute = replace(dispute, steps=(*dispute.steps, (at, event)))
    if isinstance(event, ev.ReplyMade):
        return dispute
    if isinstance(event, ev.RefereeAppointed):
        return replace(dispute, referee=event.referee)
    if isinstance(event, ev.DisputeFiled | ev.AppealLodged):
        dispute = replace(dispute, raised_by=event.side)
    if isinstance(event, ev.AppealLodged):
        dispute = replace(dispute, if_withdrawn=dispute.status)
    dispute = replace(dispute, status=_STATUS_AFTER.get(type(event), dispute.if_withdrawn))
    terms = dispute.case.terms
    seconds = terms.rule_seconds if dispute.awaits_ruling else terms.appeal_seconds
    return replace(dispute, deadline=at + seconds * 1000, credited_until=at)
