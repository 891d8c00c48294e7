"""Refusing a change to a game: for a stale version, a dispute, or having played in it."""

from collections.abc import Callable, Iterable

from meldhall_engine.refusals import Conflict, Forbidden, Refusal
from meldhall_engine.sentences import MatchId, Sentence, joined
from meldhall_engine.tournament import commands as cmd
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.state import Leg, Match, Tournament

# These carry out a dispute or an online game, or need the agreement of the sides.
_UNGUARDED = (cmd.ApplyRuling, cmd.SetHold, cmd.RecordResult, cmd.ReportScore, cmd.ConfirmScore)


class Stale(Conflict):
    """Raised when these matches changed after the sender read them."""

    def __init__(self, matches: list[str]) -> None:
        shown = joined(", ", map(MatchId, matches[:20]))
        detail = Sentence("Nothing was saved: ", shown, " changed after it was read.")
        super().__init__("stale", detail)
        self.matches = matches


def is_stale(tournament: Tournament, id_: str, seen: int | None, *, at_table: bool = False) -> bool:
    """Whether a match has changed since the version that was `seen`.

    A hand on the table's sheet matters to those who write on it, and not to the director.
    """
    if seen is None:
        return False
    match = tournament.matches.get(id_)
    if match is None:
        return True
    return not (match.version if at_table else match.firm_version) <= seen <= match.version


def check_stale_writes_are_repeats(
    pending: PendingEvents, writes: Iterable[tuple[str, Callable[[PendingEvents], None]]]
) -> None:
    """Refuse these stale writes, each to a match, unless they are repeats that change nothing."""
    if stale := [match for match, write in writes if _would_change(pending, write)]:
        raise Stale(list(dict.fromkeys(stale)))


def _would_change(pending: PendingEvents, write: Callable[[PendingEvents], None]) -> bool:
    trial = PendingEvents(pending.tournament, pending.at)
    try:
        write(trial)
    except Refusal:
        return True
    return bool(trial.events)


def check_disputed_game_changes(
    before: Tournament, pending: PendingEvents, command: cmd.Command
) -> None:
    """Refuse a command that altered a disputed or ruled game, unless its actor may.

    It goes by what the command did, so that no route is left out.
    """
    if isinstance(command, _UNGUARDED) or not (before.holds or before.rulings_seen):
        return
    for id_ in dict.fromkeys(getattr(event, "match", "") for event in pending.events):
        match = before.matches.get(id_)
        for leg in match.legs if match else ():
            exempt = _only_stops_play(before, leg, command)
            if match and not exempt and _has_changed(match, leg, pending.tournament):
                check_may_change(before, match, leg, command)


def check_may_change(tournament: Tournament, match: Match, leg: Leg, command: cmd.Command) -> None:
    """Refuse a change to a ruled game by its player, or to a disputed one by all but its judge."""
    played = _played_in(leg, command)
    if played and tournament.is_ruled(leg):
        so = ", and nobody who played in it may alter it. Appeal, or dispute it."
        raise Forbidden("own_game", Sentence("There has been a ruling on ", MatchId(match.id), so))
    if any(played or hold.dispute not in command.judging for hold in tournament.pins(leg)):
        so = " is in dispute. Only its judge, or the sides agreeing, changes it."
        raise Conflict("disputed", Sentence("The score of ", MatchId(match.id), so))


def _played_in(leg: Leg, command: cmd.Command) -> bool:
    return any(map(command.is_among, leg.players))


def _only_stops_play(tournament: Tournament, leg: Leg, command: cmd.Command) -> bool:
    """Whether the command only stops play in this game, which a dispute does not prevent.

    Anybody may go home, though not on an opponent's word, and a night can always be ended.
    """
    if isinstance(command, cmd.SetPresence):
        leaver = tournament.entrant(command.entrant)
        return command.is_among(leaver.players) or not _played_in(leg, command)
    return isinstance(command, cmd.End) and not leg.outcome


def _has_changed(match: Match, leg: Leg, after: Tournament) -> bool:
    now = after.leg(match.id, leg.id)
    return now != leg or after.matches[match.id].forfeited_by != match.forfeited_by
