"""Moving a bracket on, or back, one event at a time."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import count

from msgspec.structs import replace

from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.evolve import evolve
from meldhall_engine.tournament.state import Match, Tournament


class Draft:
    """The events decided so far, and the tournament as they leave it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.events: list[ev.Event] = []

    def add(self, event: ev.Event) -> None:
        self.events.append(event)
        self.tournament = evolve(self.tournament, event)

    def match(self, id_: str) -> Match:
        return self.tournament.match(id_)

    def call_seated(self, ids: Iterable[str]) -> None:
        """Call each of these matches that has its sides and is not held; a bye goes straight on."""
        held = self.tournament.held_matches()
        busy = {
            match.table for match in self.tournament.matches.values() if match.status == "ready"
        }
        free_tables = (table for table in count(1) if table not in busy)
        for id_ in ids:
            match = self.match(id_)
            if match.status != "waiting" or None in match.sides or id_ in held:
                continue
            if match.is_bye:
                # The match that this fills is a later one of `ids`.
                self.add(ev.MatchDecided(id_, winner=0 if match.sides[0] else 1))
                continue
            # The same call always names the same game, so creating that game twice is harmless.
            name = sha256(f"{self.tournament.setup.id} {id_} {match.calls}".encode()).hexdigest()
            self.add(ev.MatchCalled(id_, next(free_tables), f"g_{name[:20]}"))

    def follow_result(self, id_: str) -> None:
        """Make the bracket agree with the match's latest result."""
        match = self.match(id_)
        winner = match.result.winner if match.result and not match.result.void else None
        if winner == match.winner:
            return
        held = self.tournament.held_matches()
        if match.status == "done":
            self._reopen(match)
        if winner is not None:
            self.add(ev.MatchDecided(id_, winner))
            if match.winner_to is None:
                self.add(ev.TournamentFinished())
        self.call_seated([*([match.winner_to.match] if match.winner_to else []), *sorted(held)])

    def _reopen(self, match: Match) -> None:
        """Take back a match's outcome, and first every match that its winner went on to."""
        if match.winner_to:
            later = self.match(match.winner_to.match)
            if later.status == "done":
                self._reopen(later)
            if later.game:
                last = later.result
                void = last and replace(last, revision=last.revision + 1, void=True)
                self.add(ev.MatchUnseated(later.id, later.game, void))
        self.add(ev.MatchReopened(match.id))
