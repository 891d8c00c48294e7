"""Adding and removing entrants in one step. One who is removed leaves no trace in the standings."""

from meldhall_engine.refusals import Conflict
from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import ChangeEntries, Enter, SetPresence, UndoRound
from meldhall_engine.tournament.draws.redraw import redraw
from meldhall_engine.tournament.entrants.entries import enter, set_presence
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.rounds.progression import undo_round
from meldhall_engine.tournament.state import Tournament


def change_entries(pending: PendingEvents, command: ChangeEntries) -> None:
    for id_ in command.removing:
        _remove(pending, id_, confirm=command.confirm)
    if command.adding:
        enter(pending, Enter(command.adding))
    for id_ in command.present:
        set_presence(pending, SetPresence(id_, "present"))


def first_round_of(tournament: Tournament, entrant: str) -> int | None:
    """The first round of the first stage that has started with this entrant in it, if any."""
    for stage in tournament.stages[:1]:
        for number in range(1, stage.started + 1):
            if any(entrant in match.entrants for match in tournament.round(stage, number)):
                return number
    return None


def is_removable(tournament: Tournament, entrant: str) -> bool:
    """Whether no score, the entrant's or anybody's, depends on their having entered."""
    if len(tournament.stages) > 1:
        return not any(entrant in stage.seeding for stage in tournament.stages)
    if (first := first_round_of(tournament, entrant)) is None:
        return True
    since = (match for match in tournament.matches_in(tournament.stage) if match.round >= first)
    return not any(leg.has_anything_written for match in since for leg in match.legs)


def _remove(pending: PendingEvents, id_: str, *, confirm: bool) -> None:
    entrant = pending.tournament.entrant(id_)
    if not is_removable(pending.tournament, id_):
        advice = " has been in a round that has scores. Withdraw them instead."
        raise Conflict("played_since", Sentence(Who(id_), advice))
    if first := first_round_of(pending.tournament, id_):
        if not confirm:
            advice = f" is in round {first}. Confirm to take that round back, and remove them."
            raise Conflict("already_seated", Sentence(Who(id_), advice))
        undo_round(pending, UndoRound(first))
    was_drawn = any(id_ in stage.seeding for stage in pending.tournament.stages)
    pending.add(ev.EntrantRemoved(entrant.id))
    if was_drawn:
        redraw(pending)
