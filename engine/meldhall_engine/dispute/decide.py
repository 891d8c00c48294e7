"""Deciding a command on a dispute: the events that it causes, or a refusal."""

from meldhall_engine.core.seats import SIDE_OF, SIDES, Side
from meldhall_engine.dispute import events as ev
from meldhall_engine.dispute.commands import (
    ADMIN,
    Appeal,
    Appoint,
    ChangeCoDirectors,
    Command,
    CorrectSeats,
    File,
    Reply,
    Rule,
    Tick,
    Withdraw,
)
from meldhall_engine.dispute.state import Dispute
from meldhall_engine.refusals import Conflict, Forbidden, Invalid, NotFound
from meldhall_engine.rulings import Ruling
from meldhall_engine.streams.outages import credit_for

MAX_REPLIES = 10


def decide(dispute: Dispute | None, command: Command) -> list[ev.Event]:
    if isinstance(command, File):
        return [_handle_file(dispute, command)]
    if dispute is None:
        raise NotFound("unknown_dispute", "There is no such dispute.")
    match command:
        case Reply():
            return [_handle_reply(dispute, command)]
        case Appoint():
            return _handle_appoint(dispute, command)
        case Rule():
            check_may_rule(dispute, command.actor, command.is_director, command.administrator)
            _check_ruling(dispute.case, command.ruling)
            return [ev.RulingMade(command.ruling, command.actor, command.reason, command.record)]
        case Appeal():
            return [_handle_appeal(dispute, command)]
        case CorrectSeats():
            same = command.seats == dispute.case.seats
            return [] if same else [ev.SeatsCorrected(command.seats, command.parties)]
        case ChangeCoDirectors():
            same = command.co_directors == dispute.case.co_directors
            return [] if same else [ev.CoDirectorsChanged(command.co_directors)]
        case Withdraw():
            return [_handle_withdraw(dispute, command)]
    return _handle_tick(dispute, command)


def due(dispute: Dispute) -> int | None:
    """Return when the dispute lapses, if it awaits a ruling."""
    return dispute.deadline if dispute.awaits_ruling else None


def acting_side(
    case: ev.Case,
    actor: str,
    side: Side | None,
    administrator: str | None,
    referee: str | None = None,
) -> Side:
    """Return a player's own side, or the one that a director or this referee speaks for."""
    players, own = len(case.seats), _own_side(case, actor, administrator)
    if own and side in (None, own):
        return own
    if actor not in (*case.directors, ADMIN, referee):
        raise Forbidden("not_your_game", "Only a side in this game, or its director, may do that.")
    if side is None or side not in SIDES[players]:
        raise Invalid("needs_side", f"Say which side you act for: {' or '.join(SIDES[players])}.")
    return side


def check_may_rule(
    dispute: Dispute, actor: str, is_director: bool, administrator: str | None
) -> None:
    case = dispute.case
    if _is_party(case, actor, administrator):
        raise Forbidden("own_game", "Nobody rules on their own game. Appoint a referee for it.")
    if dispute.status == "appealed":
        if _has_ruled(dispute, actor, administrator) or not (
            is_director or actor in (*case.directors, dispute.referee)
        ):
            detail = "An appeal goes to a director, administrator or referee who has not ruled."
            raise Forbidden("not_the_judge", detail)
    elif actor not in (*case.directors, dispute.referee, ADMIN):
        raise Forbidden(
            "not_the_judge", "Its director, referee or the administrator rules on this."
        )
    if not dispute.awaits_ruling:
        raise Conflict("not_open", f"This dispute is {dispute.status}. Only an appeal reopens it.")


def may_rule(dispute: Dispute, actor: str, is_director: bool, administrator: str | None) -> bool:
    try:
        check_may_rule(dispute, actor, is_director, administrator)
    except (Forbidden, Conflict):
        return False
    return True


def _ids_of(actor: str, administrator: str | None) -> set[str]:
    """Return all the actor's ids. The administrator and their player are one person."""
    return {ADMIN, administrator} if administrator and actor in (ADMIN, administrator) else {actor}


def _own_side(case: ev.Case, actor: str, administrator: str | None) -> Side | None:
    seats = (seat for seat, id_ in case.seats.items() if id_ in _ids_of(actor, administrator))
    return next((SIDE_OF[len(case.seats)][seat] for seat in seats), None)


def _is_party(case: ev.Case, actor: str, administrator: str | None) -> bool:
    return not _ids_of(actor, administrator).isdisjoint(case.parties)


def _has_ruled(dispute: Dispute, actor: str, administrator: str | None) -> bool:
    return any(made.by in _ids_of(actor, administrator) for made in dispute.rulings)


def _check_ruling(case: ev.Case, ruling: Ruling) -> None:
    sides = SIDES[len(case.seats)]
    if ruling.type == "adjust" and not any(ruling.points.values()):
        raise Invalid("bad_ruling", 'An adjustment needs points, such as {"NS": -20}.')
    if ruling.points and ruling.type not in ("adjust", "penalty"):
        raise Invalid("bad_ruling", f"A ruling of {ruling.type} takes no points.")
    if not set(ruling.points) <= set(sides):
        raise Invalid("bad_ruling", f"The sides in this game are {', '.join(sides)}.")
    if ruling.seat not in case.seats and (ruling.seat or ruling.type == "forfeit"):
        raise Invalid("bad_ruling", f"Name the seat at fault: {', '.join(case.seats)}.")


def _handle_tick(dispute: Dispute, command: Tick) -> list[ev.Event]:
    owed = credit_for(command.outages, dispute.credited_until, command.at)
    if command.at < dispute.deadline + (owed.milliseconds if owed else 0):
        return [ev.TimeCredited(*owed)] if owed else []
    return [ev.DisputeLapsed()] if dispute.awaits_ruling else []


def _handle_file(dispute: Dispute | None, command: File) -> ev.Event:
    case, ended = command.case, command.game_ended_at
    side = acting_side(case, command.actor, command.side, command.administrator)
    if dispute:
        raise Conflict("already_disputed", f"This side has already disputed that, in {case.id}.")
    if ended is not None and command.at > ended + case.terms.file_seconds * 1000:
        seconds = case.terms.file_seconds
        raise Conflict("too_late", f"A game can be disputed for {seconds} seconds after it ends.")
    return ev.DisputeFiled(case, side, command.actor, command.complaint)


def _handle_reply(dispute: Dispute, command: Reply) -> ev.Event:
    side = acting_side(dispute.case, command.actor, command.side, command.administrator)
    if not dispute.awaits_ruling:
        raise Conflict("not_open", f"This dispute is {dispute.status}. Only an appeal reopens it.")
    made = sum(isinstance(step, ev.ReplyMade) and step.side == side for _, step in dispute.steps)
    if made >= MAX_REPLIES:
        raise Conflict("full", f"A side may reply at most {MAX_REPLIES} times.")
    return ev.ReplyMade(side, command.actor, command.text)


def _handle_appoint(dispute: Dispute, command: Appoint) -> list[ev.Event]:
    if command.actor not in (*dispute.case.directors, ADMIN):
        raise Forbidden("not_director", "Its director or the administrator appoints a referee.")
    if command.referee in dispute.case.parties:
        raise Conflict("own_game", "Nobody rules on their own game. Appoint somebody else.")
    if not dispute.awaits_ruling and dispute.referee != command.referee:
        raise Conflict("not_open", f"This dispute is {dispute.status}. Only an appeal reopens it.")
    if dispute.awaits_ruling and _has_ruled(dispute, command.referee, command.administrator):
        raise Conflict("has_ruled", "An appeal goes to somebody who has not yet ruled on it.")
    if dispute.referee == command.referee:
        return []
    return [ev.RefereeAppointed(command.referee, command.actor)]


def _handle_withdraw(dispute: Dispute, command: Withdraw) -> ev.Event:
    case, actor, administrator = dispute.case, command.actor, command.administrator
    side = acting_side(case, actor, dispute.raised_by, administrator)
    if _is_party(case, actor, administrator) and side != _own_side(case, actor, administrator):
        raise Forbidden("own_game", "Only the side that asked for a ruling can withdraw.")
    if not dispute.awaits_ruling:
        raise Conflict("not_open", f"This dispute is {dispute.status}, and awaits no ruling.")
    return ev.DisputeWithdrawn(side, actor)


def _handle_appeal(dispute: Dispute, command: Appeal) -> ev.Event:
    case, actor, administrator = dispute.case, command.actor, command.administrator
    side = acting_side(case, actor, command.side, administrator, dispute.referee)
    # Or a director who played would have two appeals, and the other side none.
    if _is_party(case, actor, administrator) and side != _own_side(case, actor, administrator):
        raise Forbidden("own_game", "The other side's appeal is taken down by the referee.")
    if any(appeal.side == side for appeal in dispute.appeals):
        raise Conflict("already_appealed", "A side may appeal only once.")
    if dispute.awaits_ruling:
        raise Conflict("nothing_to_appeal", "This dispute is still waiting for a ruling.")
    if command.at > dispute.deadline:
        raise Conflict("too_late", "The time to appeal has passed.")
    return ev.AppealLodged(side, command.actor, command.grounds)
