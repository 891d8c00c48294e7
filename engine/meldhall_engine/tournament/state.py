"""A tournament between two events."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.refusals import NotFound
from meldhall_engine.results import Result
from meldhall_engine.rulings import Ruling
from meldhall_engine.texts import TextRef
from meldhall_engine.tournament.events import HoldSet
from meldhall_engine.tournament.pairing import Lineup, Slot
from meldhall_engine.tournament.setup import Entrant, Setup

MatchStatus = Literal["waiting", "ready", "done"]
Status = Literal["open", "running", "finished"]


class Match(Struct, frozen=True):
    id: str
    stage: int
    round: int
    sides: tuple[Lineup, ...]
    winner_to: Slot | None
    status: MatchStatus = "waiting"
    table: int | None = None
    game: str | None = None
    calls: int = 0
    result: Result | None = None
    winner: int | None = None
    # With real cards: the result last entered, each dispute's ruling since, and the hands typed.
    entered: Result | None = None
    rulings: dict[str, Ruling] = {}
    records: tuple[TextRef, ...] = ()

    @property
    def is_bye(self) -> bool:
        return () in self.sides


class Tournament(Struct, frozen=True):
    setup: Setup
    status: Status = "open"
    entrants: dict[str, Entrant] = {}
    entered: frozenset[str] = frozenset()
    seeding: tuple[str, ...] = ()
    matches: dict[str, Match] = {}
    holds: dict[str, HoldSet] = {}
    rulings_seen: dict[str, int] = {}

    def match(self, id_: str) -> Match:
        if id_ not in self.matches:
            raise NotFound("unknown_match", f"This tournament has no match {id_[:64]!r}.")
        return self.matches[id_]

    def held_matches(self) -> set[str]:
        """Those that depend on a game under dispute."""
        held = set()
        for hold in self.holds.values():
            match = self.matches[hold.match]
            slot = match.winner_to if hold.held and hold.game == match.game else None
            while slot:
                held.add(slot.match)
                slot = self.matches[slot.match].winner_to
        return held

    def players_of(self, side: Lineup) -> tuple[str, ...]:
        return tuple(player for entrant in side or () for player in self.entrants[entrant].players)
