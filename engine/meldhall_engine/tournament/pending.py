"""The events that a command has led to so far, and the tournament as they leave it."""

from collections.abc import Sequence
from typing import NamedTuple

from meldhall_engine.refusals import Conflict
from meldhall_engine.sentences import MatchId, Sentence, joined
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.evolve import evolve
from meldhall_engine.tournament.state import Match, Tournament


class QualificationChange(NamedTuple):
    """An entrant whom a correction moves into or out of a later stage, or to another `flight`."""

    entrant: str
    goes_on: bool
    flight: int | None


class WouldVoid(Conflict):
    """Raised when a command would void results, and has not been confirmed."""

    def __init__(self, matches: list[str], requalified: Sequence[QualificationChange] = ()) -> None:
        shown = Sentence(joined(", ", map(MatchId, matches[:20])), " and more" * bool(matches[20:]))
        detail = Sentence("This would void results in ", shown, ". Confirm it to go on.")
        super().__init__("would_void", detail)
        self.matches, self.requalified = matches, requalified


class PendingEvents:
    """The events decided so far for one command. `tournament` is the state with them applied."""

    def __init__(self, tournament: Tournament, at: int) -> None:
        self.tournament = tournament
        self.at = at
        self.events: list[ev.Event] = []

    def add(self, event: ev.Event) -> None:
        self.events.append(event)
        self.tournament = evolve(self.tournament, event, self.at)

    def match(self, id_: str) -> Match:
        return self.tournament.match(id_)

    def struck(self) -> list[ev.GameStruck]:
        """Return the games that have been struck out so far."""
        return [event for event in self.events if isinstance(event, ev.GameStruck)]
