"""A tournament between two events."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.results import Result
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

    def players_of(self, side: Lineup) -> tuple[str, ...]:
        return tuple(player for entrant in side or () for player in self.entrants[entrant].players)
