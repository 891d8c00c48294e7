"""What a page needs beside a dispute: who and what it is about, and what its reader may do."""

from msgspec import Struct

from meldhall_engine.dispute import Appeal, Appoint, Command, Dispute, Reply, Rule, decide
from meldhall_engine.dispute.state import Status
from meldhall_engine.refusals import Refusal
from meldhall_engine.rulings import Ruling
from meldhall_engine.seats import Side
from meldhall_engine.texts import TextRef
from meldhall_service.callers import ADMIN, Caller
from meldhall_service.disputes import reading, subjects
from meldhall_service.disputes.reading import DisputeView
from meldhall_service.disputes.subjects import Subject
from meldhall_service.hall import Hall
from meldhall_service.paging import Page, Window
from meldhall_service.players import find

_NO_TEXT = TextRef("", "")
_AWAITING: tuple[Status, ...] = ("appealed", "open")
_RECENT = Window(None, 200)


class Listed(Struct):
    id: str
    status: Status
    hand: int | None
    subject: Subject
    yours_to_rule: bool


class Hearing(Struct, kw_only=True):
    """`referees` are those whom the reader may appoint, and `people` those named in the steps."""

    view: DisputeView
    subject: Subject
    people: dict[str, str]
    may_rule: bool
    may_attach: bool
    may_appeal_for: list[Side]
    may_reply_for: list[Side]
    referees: dict[str, str] | None


async def hearing(hall: Hall, caller: Caller, dispute_id: str) -> Hearing:
    view = await reading.get(hall, caller, dispute_id)
    dispute = (await hall.disputes.recall(dispute_id)).state
    case, actor, at = dispute.case, caller.id, hall.now()
    subject = await subjects.of_case(hall, case)
    named = {id_ for step in view.steps for id_ in (step.by, step.referee) if id_} - {ADMIN.id}
    people = {id_: player.name for id_, player in (await find(hall, named)).items()}
    may_appoint = _allows(dispute, Appoint("", actor=actor, at=at))
    runs_or_plays = caller.is_admin or actor in (case.director, *case.seats.values())
    return Hearing(
        view=view,
        subject=subject,
        people=people | {ADMIN.id: "The administrator"},
        may_rule=_may_rule(dispute, caller),
        may_attach=runs_or_plays and dispute.awaits_ruling and not case.online,
        may_appeal_for=[
            side
            for side in subject.sides
            if _allows(dispute, Appeal(_NO_TEXT, side, actor=actor, at=at))
        ],
        may_reply_for=[
            side
            for side in subject.sides
            if _allows(dispute, Reply(_NO_TEXT, side, actor=actor, at=at))
        ],
        referees=await _referees(hall, dispute) if may_appoint else None,
    )


async def docket(
    hall: Hall, caller: Caller, tournament: str | None, window: Window
) -> Page[Listed]:
    """Newest first, but the first page starts with all that await a ruling, however old."""
    page = await reading.list_visible(hall, caller, tournament, None, window)
    found = []
    for status in _AWAITING if window.after is None else ():
        found += (await reading.list_visible(hall, caller, tournament, status, _RECENT)).items
    found += [each for each in page.items if each.status not in _AWAITING]
    return Page([await _listed(hall, caller, each.id) for each in found], page.next)


async def about(hall: Hall, caller: Caller, subject: Subject) -> list[Listed]:
    """Those of the caller's recent disputes that are about this game."""
    page = await reading.list_visible(hall, caller, subject.tournament, None, _RECENT)
    cases = [(await hall.disputes.recall(each.id)).state.case for each in page.items]
    return [await _listed(hall, caller, case.id) for case in cases if case.game == subject.game]


async def _listed(hall: Hall, caller: Caller, dispute_id: str) -> Listed:
    dispute = (await hall.disputes.recall(dispute_id)).state
    subject = await subjects.of_case(hall, dispute.case)
    return Listed(
        dispute_id, dispute.status, dispute.case.hand, subject, _may_rule(dispute, caller)
    )


def _may_rule(dispute: Dispute, caller: Caller) -> bool:
    return _allows(dispute, Rule(Ruling(type="stands"), _NO_TEXT, caller.director, actor=caller.id))


def _allows(dispute: Dispute, command: Command) -> bool:
    """The decider is asked, so that a page offers just what would be taken."""
    try:
        decide(dispute, command)
    except Refusal:
        return False
    return True


async def _referees(hall: Hall, dispute: Dispute) -> dict[str, str]:
    """The server's directors and the tournament's people, but for those in the game."""
    case = dispute.case
    host = (await hall.tournaments.recall(case.tournament)).state if case.tournament else None
    rows = await hall.pool.fetch(
        """
        SELECT id, name FROM players
        WHERE kind = 'human' AND NOT erased AND (director OR id = ANY($1)) AND id <> ALL($2)
        ORDER BY lower(name)
        """,
        list(host.entered) if host else [],
        [*case.parties, case.director or ""],
    )
    return {row["id"]: row["name"] for row in rows}
