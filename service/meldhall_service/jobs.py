"""What one stream asks of another, through the outbox."""

from meldhall_engine.results import Result
from meldhall_service.store.outbox import Job


class StartGame(Job, frozen=True, tag="start_game"):
    tournament: str
    match: str
    game: str


class CancelGame(Job, frozen=True, tag="cancel_game"):
    game: str


class AdvanceTournament(Job, frozen=True, tag="advance_tournament"):
    tournament: str
    match: str
    result: Result


class RateResult(Job, frozen=True, tag="rate_result"):
    result: Result
