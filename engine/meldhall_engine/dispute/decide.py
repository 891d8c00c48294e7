"""From a command to the events that it causes, or a refusal."""

from meldhall_engine.dispute import events as ev
from meldhall_engine.dispute.commands import (
    ADMIN,
    Appeal,
    Appoint,
    Command,
    File,
    Reply,
    Rule,
    Tick,
)
from meldhall_engine.dispute.state import Dispute
from meldhall_engine.outages import credit_for
from meldhall_engine.refusals import Conflict, Forbidden, Invalid, NotFound
from meldhall_engine.rulings import Ruling
from meldhall_engine.seats import SIDE_OF, SIDES, Side

MAX_REPLIES = 10


def decide(dispute: Dispute | None, command: Command) -> list[ev.Event]:
    if isinstance(command, File):
        return [_file(dispute, command)]
    if dispute is None:
        raise NotFound("unknown_dispute", "There is no such dispute.")
    match command:
        case Reply():
            return [_reply(dispute, command)]
        case Appoint():
            return _appoint(dispute, command)
        case Rule():
            check_may_rule(dispute, command.actor, command.is_director)
            _check_ruling(dispute.case, command.ruling)
            return [ev.RulingMade(command.ruling, command.actor, command.reason)]
        case Appeal():
            return [_appeal(dispute, command)]
    return _tick(dispute, command)


def due(dispute: Dispute) -> int | None:
    return dispute.deadline if dispute.awaits_ruling else None


def acting_side(case: ev.Case, actor: str, side: Side | None) -> Side:
    """A player's own side, or the one that an uninvolved director speaks for."""
    players = len(case.seats)
    own = [SIDE_OF[players][seat] for seat, player in case.seats.items() if player == actor]
    if own and side in (None, own[0]):
        return own[0]
    if actor in case.parties or actor not in (case.director, ADMIN):
        raise Forbidden("not_your_game", "Only a side in this game, or its director, may do that.")
    if side is None or side not in SIDES[players]:
        raise Invalid("needs_side", f"Say which side you act for: {' or '.join(SIDES[players])}.")
    return side


def check_may_rule(dispute: Dispute, actor: str, is_director: bool) -> None:
    case = dispute.case
    if actor in case.parties:
        raise Forbidden("own_game", "Nobody rules on their own game. Appoint a referee for it.")
    if dispute.status == "appealed":
        if not is_director or any(made.by == actor for made in dispute.rulings):
            raise Forbidden(
                "not_the_judge", "An appeal goes to a director or administrator who has not ruled."
            )
    elif actor not in (case.director, dispute.referee, ADMIN):
        raise Forbidden(
            "not_the_judge", "Its director, referee or the administrator rules on this."
        )
    if not dispute.awaits_ruling:
        raise Conflict("not_open", f"This dispute is {dispute.status}. Only an appeal reopens it.")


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


def _tick(dispute: Dispute, command: Tick) -> list[ev.Event]:
    owed = credit_for(command.outages, dispute.credited_until, command.at)
    if command.at < dispute.deadline + (owed.milliseconds if owed else 0):
        return [ev.TimeCredited(*owed)] if owed else []
    return [ev.DisputeLapsed()] if dispute.awaits_ruling else []


def _file(dispute: Dispute | None, command: File) -> ev.Event:
    case, ended = command.case, command.game_ended_at
    side = acting_side(case, command.actor, command.side)
    if dispute:
        raise Conflict("already_disputed", f"This side has already disputed that, in {case.id}.")
    if ended is not None and command.at > ended + case.terms.file_seconds * 1000:
        seconds = case.terms.file_seconds
        raise Conflict("too_late", f"A game can be disputed for {seconds} seconds after it ends.")
    return ev.DisputeFiled(case, side, command.actor, command.complaint)


def _reply(dispute: Dispute, command: Reply) -> ev.Event:
    side = acting_side(dispute.case, command.actor, command.side)
    if not dispute.awaits_ruling:
        raise Conflict("not_open", f"This dispute is {dispute.status}. Only an appeal reopens it.")
    made = sum(isinstance(step, ev.ReplyMade) and step.side == side for _, step in dispute.steps)
    if made >= MAX_REPLIES:
        raise Conflict("full", f"A side may reply at most {MAX_REPLIES} times.")
    return ev.ReplyMade(side, command.actor, command.text)


def _appoint(dispute: Dispute, command: Appoint) -> list[ev.Event]:
    if command.actor not in (dispute.case.director, ADMIN):
        raise Forbidden("not_director", "Its director or the administrator appoints a referee.")
    if command.referee in dispute.case.parties:
        raise Conflict("own_game", "Nobody rules on their own game. Appoint somebody else.")
    if dispute.referee == command.referee:
        return []
    if dispute.status != "open":
        raise Conflict("not_open", "A referee makes only the first ruling, and that time is past.")
    return [ev.RefereeAppointed(command.referee, command.actor)]


def _appeal(dispute: Dispute, command: Appeal) -> ev.Event:
    side = acting_side(dispute.case, command.actor, command.side)
    if any(appeal.side == side for appeal in dispute.appeals):
        raise Conflict("already_appealed", "A side may appeal only once.")
    if dispute.awaits_ruling:
        raise Conflict("nothing_to_appeal", "This dispute is still waiting for a ruling.")
    if command.at > dispute.deadline:
        raise Conflict("too_late", "The time to appeal has passed.")
    return ev.AppealLodged(side, command.actor, command.grounds)
