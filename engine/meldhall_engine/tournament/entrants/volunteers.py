"""Giving and taking away the roles of those who help at the desk."""

from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import SetRole
from meldhall_engine.tournament.pending import PendingEvents

MAX_VOLUNTEERS = 100


def set_role(pending: PendingEvents, command: SetRole) -> None:
    setup, volunteer = pending.tournament.setup, command.volunteer
    if volunteer == setup.director:
        raise Conflict("is_director", "That is this tournament's director, who keeps that role.")
    if command.role == setup.roles.get(volunteer):
        return
    if volunteer not in setup.roles and len(setup.roles) >= MAX_VOLUNTEERS:
        raise Conflict("full", f"A tournament has at most {MAX_VOLUNTEERS} volunteers.")
    pending.add(ev.RoleSet(volunteer, command.role))
