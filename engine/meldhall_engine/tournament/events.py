"""What can happen in a tournament.

These are stored for good. Tags and field names never change, and a new field needs a default.
"""

from msgspec import Struct

from meldhall_engine.results import Result
from meldhall_engine.rulings import Ruling
from meldhall_engine.texts import TextRef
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


class ResultEntered(Struct, frozen=True, tag="result_entered"):
    """From real cards. It is the whole truth so far, so earlier rulings no longer add to it."""

    match: str
    result: Result


class RecordAttached(Struct, frozen=True, tag="record_attached"):
    match: str
    record: TextRef


class MatchRuled(Struct, frozen=True, tag="match_ruled"):
    match: str
    dispute: str
    number: int
    ruling: Ruling


class HoldSet(Struct, frozen=True, tag="hold_set"):
    """While a dispute about this match's game is open, the matches that depend on it wait."""

    match: str
    game: str
    dispute: str
    step: int
    held: bool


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
    result: Result | None


class TournamentFinished(Struct, frozen=True, tag="tournament_finished"):
    pass


Event = (
    TournamentCreated
    | EntrantAdded
    | StageStarted
    | MatchesDrawn
    | MatchCalled
    | ResultRecorded
    | ResultEntered
    | RecordAttached
    | MatchRuled
    | HoldSet
    | MatchDecided
    | MatchReopened
    | MatchUnseated
    | TournamentFinished
)
