"""Ruling on a dispute, or naming somebody else to."""

from typing import get_args

from meldhall_api.pages.referee.disputes import DISPUTE, dispute_page, word_would_void
from meldhall_api.pages.referee.filing import LONGEST_TEXT
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.questions import Answer, Question, written_score
from meldhall_api.pages.shared.templating import side_name
from meldhall_api.web.parameters import PathId
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.rules import hand_size
from meldhall_engine.rulings import Ruling, RulingType
from meldhall_engine.text.notation import figure_unit, points_as_written
from meldhall_engine.tournament.pending import WouldVoid
from meldhall_service.disputes import judging, page_views, steps
from meldhall_service.disputes.disputed_games import DisputedGame
from meldhall_service.disputes.judging import ScoreChangedSinceSeen
from meldhall_service.disputes.page_views import DisputePage

_MOST_POINTS = 100_000


@action(f"{DISPUTE}/rulings", dispute_page)
async def rule_on_dispute(request: PageRequest, dispute: PathId) -> Html:
    ctx, caller, key = request.ctx, request.caller, await request.idempotency_key()
    form, hearing = request.form_data, await page_views.dispute_page(ctx, caller, dispute)
    ruling, record = _read_ruling(form, hearing)
    reason, subject = form.text("reason", "Your reason", LONGEST_TEXT), hearing.subject
    seen = (
        subject.played if form.raw("played") == " ".join(map(str, subject.played or ())) else None
    )
    try:
        await judging.rule(
            ctx,
            caller,
            key,
            dispute,
            ruling=ruling,
            record=record,
            reason=reason,
            played=seen,
            confirm=form.flag("confirm"),
        )
    except ScoreChangedSinceSeen as changed:
        raise _changed_figure_question(changed, subject) from None
    except WouldVoid as voiding:
        raise await word_would_void(request, subject.tournament or "", voiding) from None
    return request.redirect(f"/disputes/{dispute}", "Your ruling is made, and has taken effect.")


def _changed_figure_question(changed: ScoreChangedSinceSeen, subject: DisputedGame) -> Question:
    was, now = (written_score(subject.rules, each) for each in (changed.was, changed.played))
    detail = (
        f"The score as played was {was} when this was disputed, and is now {now}. If that has put"
        " it right, let the game stand. Your ruling has not been made."
    )
    go_on = Answer(f"Add my ruling to {now}", "played", " ".join(map(str, changed.played)))
    return Question(changed.code, detail, go_on)


@action(f"{DISPUTE}/referee", dispute_page)
async def appoint_referee(request: PageRequest, dispute: PathId) -> Html:
    referee = request.form_data.text("referee", "Referee", 64)
    await steps.appoint(request.ctx, request.caller, dispute, referee)
    return request.redirect(f"/disputes/{dispute}", "The referee is named. Let them know.")


def _read_ruling(form: FormData, hearing: DisputePage) -> tuple[Ruling | None, str | None]:
    """Read the chosen ruling, and which record it rests on.

    Other rulings' fields are out of sight, and are not read.
    """
    subject = hearing.subject
    if form.raw("type") == "uphold":
        return None, None
    kind: RulingType = form.choice("type", "Your ruling", get_args(RulingType))
    match kind:
        case "penalty":
            return _read_penalty(form, hearing)
        case "forfeit":
            seat = form.choice("forfeiter", "Who is at fault", subject.seats)
            return Ruling(type="forfeit", seat=seat), None
    points = _read_points(form, subject) if kind == "adjust" else {}
    return Ruling(type=kind, points=points, seat=_read_seat_at_fault(form, subject)), None


def _read_seat_at_fault(form: FormData, subject: DisputedGame) -> Seat | None:
    return form.choice("seat", "Who is at fault", subject.seats) if form.raw("seat") else None


def _read_points(form: FormData, subject: DisputedGame) -> dict[Side, int]:
    rules, points = subject.rules, {}
    most = points_as_written(rules, _MOST_POINTS)
    for side in subject.sides:
        label = side_name(side, subject.names)
        if given := form.maybe_number(f"points_{side}", label, -most, most):
            points[side] = given * figure_unit(rules)
    if not points:
        first = f"points_{subject.sides[0]}"
        raise BadField(first, "Give the points to add or take away, for at least one side.")
    return points


def _read_penalty(form: FormData, hearing: DisputePage) -> tuple[Ruling, str]:
    subject, records = hearing.subject, hearing.view.records
    proved = {
        f"{each.id} {found.seat} {found.trick}": (each.id, found.seat, found.trick)
        for each in records
        for found in each.audit.findings
        if found.kind == "renege"
    }
    if (chosen := form.choice("renege", "Which renege", (*proved, "other"))) in proved:
        record, seat, trick = proved[chosen]
    else:
        record = form.choice("in_record", "In which hand", [each.id for each in records])
        seat = form.choice("offender", "Who reneged", subject.seats)
        trick = form.number("trick", "At which trick", 1, hand_size(subject.rules))
    return Ruling(type="penalty", seat=seat, trick=trick), record
