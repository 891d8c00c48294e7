"""What one stream asks of another, through the outbox."""

from typing import ClassVar

from meldhall_engine.game.events import RemarkMade
from meldhall_engine.scores.results import Result
from meldhall_service.store.outbox import Job


class SyncGame(Job, frozen=True, tag="sync_game"):
    """Create, pause, call time on or cancel a game, to agree with its match as it now stands."""

    tournament: str
    match: str
    game: str


class SyncDispute(Job, frozen=True, tag="sync_dispute"):
    """Carry a dispute's latest ruling to its game, and its hold to its tournament."""

    dispute: str


class PutRemarkOnRecord(Job, frozen=True, tag="put_remark_on_record"):
    game: str
    remark: RemarkMade


class UnveilTwins(Job, frozen=True, tag="unveil_twins"):
    """Show a game and its twin to the world, if both have ended."""

    game: str


class AnnounceDownload(Job, frozen=True, tag="announce_download"):
    """Tell a game that a ruling has reopened of any backup downloaded since it `ended_at`."""

    game: str
    ended_at: int


class AdvanceTournament(Job, frozen=True, tag="advance_tournament"):
    tournament: str
    match: str
    result: Result


class NoteTaggedEntrants(Job, frozen=True, tag="note_tagged_entrants"):
    """Note who is in the running for a tag's prizes, now that the tournament has ended."""

    tournament: str


class AssessLuck(Job, frozen=True, tag="assess_luck"):
    """Work out a rated game's luck, and rate it as it then stands."""

    is_low_priority: ClassVar[bool] = True
    game: str


class RateResult(Job, frozen=True, tag="rate_result"):
    result: Result
    pool: str | None = None


class RateResults(Job, frozen=True, tag="rate_results"):
    """Rate all that one command scored, such as a whole round, in one pass."""

    results: tuple[Result, ...]
    pool: str | None = None
