"""What can happen in a tournament.

These are stored for good. Tags and field names never change, and a new field needs a default.
"""

from msgspec import Struct

from meldhall_engine.results import Result
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.setup import Entrant, Setup


class TournamentCreated(Struct, frozen=True, tag="tournament_created"):
    setup: Setup


class EntrantAdded(Struct, frozen=True, tag="entrant_added"):
    entrant: Entrant


class StageStarted(Struct, frozen=True, tag="stage_started"):
    stage: int
    seeding: tuple[str, ...]


class MatchesDrawn(Struct, frozen=True, tag="matches_drawn"):
    stage: int
    pairings: tuple[Pairing, ...]


class MatchCalled(Struct, frozen=True, tag="match_called"):
    """Both sides are known, and they are to play this game at this table."""

    match: str
    table: int
    game: str


class ResultRecorded(Struct, frozen=True, tag="result_recorded"):
    match: str
    result: Result


class MatchDecided(Struct, frozen=True, tag="match_decided"):
    """`winner` is an index into the match's sides."""

    match: str
    winner: int


class MatchReopened(Struct, frozen=True, tag="match_reopened"):
    """A correction took back the match's outcome, and with it the winner's next place."""

    match: str


class MatchUnseated(Struct, frozen=True, tag="match_unseated"):
    """A correction took away one of its sides, so this game no longer counts."""

    match: str
    game: str


class TournamentFinished(Struct, frozen=True, tag="tournament_finished"):
    pass


Event = (
    TournamentCreated
    | EntrantAdded
    | StageStarted
    | MatchesDrawn
    | MatchCalled
    | ResultRecorded
    | MatchDecided
    | MatchReopened
    | MatchUnseated
    | TournamentFinished
)
