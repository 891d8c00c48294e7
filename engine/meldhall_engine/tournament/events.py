"""The events of a tournament.

These are stored for good. Tags and field names never change, and a new field needs a default.
"""

from typing import Literal

from msgspec import Struct

from meldhall_engine.rulings import Ruling
from meldhall_engine.scores.results import Result
from meldhall_engine.scores.sheet import ScoredHand
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament.ledger import PlayedScore
from meldhall_engine.tournament.pairing import Lineup, Pairing
from meldhall_engine.tournament.setup import Entrant, Presence, Role, Setup
from meldhall_engine.tournament.tie_breaks import TieBreak

Ending = Literal["completed", "too_few_entrants", "ended_early"]
# Raised when the same results would be added up to other standings.
STANDINGS_REVISION = 2


class Standing(Struct, frozen=True, kw_only=True):
    """One entrant's row in the standings.

    Those who are level share a rank, and the next rank skips: 1, 2, 3, 3, 5. `points` includes what
    byes scored, and `difference` does not. `unfinished` counts matches that an early end cut off.
    One who is `left_out` missed over half of a round robin.
    """

    entrant: str
    rank: int
    stage: int = 1
    group: int | None = None
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    points: int = 0
    difference: int = 0
    opponents_strength: int = 0
    decided_by: TieBreak | None = None
    unfinished: int = 0
    left_out: bool = False
    adjusted: int = 0
    flight: int | None = None
    flight_rank: int | None = None

    @property
    def place(self) -> int:
        """The rank in the entrant's own flight, if the stage has flights."""
        return self.flight_rank or self.rank


class Report(Struct, frozen=True):
    """A game's score as its table played it. Once it is `final`, another side confirms it."""

    by: str
    side: int | None
    scores: tuple[int, ...]
    winner: int | None
    final: bool
    hands: tuple[ScoredHand, ...] = ()


class TournamentCreated(Struct, frozen=True, tag="tournament_created"):
    setup: Setup


class RoleSet(Struct, frozen=True, tag="role_set"):
    """A volunteer has been given this role at the desk. With none, theirs was taken away."""

    volunteer: str
    role: Role | None


class TermsChanged(Struct, frozen=True, tag="terms_changed"):
    """The whole `setup` as it now is, and which of its fields have `changed`."""

    setup: Setup
    changed: tuple[str, ...]


class EntrantRemoved(Struct, frozen=True, tag="entrant_removed"):
    """The entrant is in no round that has started, and it is as if they had never entered."""

    entrant: str


class EntrantAdded(Struct, frozen=True, tag="entrant_added"):
    entrant: Entrant


class EntrantAmended(Struct, frozen=True, tag="entrant_amended"):
    entrant: str
    seed: int | None
    table: int | None


class PresenceSet(Struct, frozen=True, tag="presence_set"):
    entrant: str
    presence: Presence


class LeavingPlanned(Struct, frozen=True, tag="leaving_planned"):
    """The entrant will be `presence` once that round is complete. With no round, they stay."""

    entrant: str
    presence: Presence
    after_round: int | None


class PlayerSubstituted(Struct, frozen=True, tag="player_substituted"):
    """One player has taken another's chair.

    From that round of the current stage; with none, in every game that is called from now.
    """

    entrant: str
    leaving: str
    joining: str
    from_round: int | None = None


class PlayersCorrected(Struct, frozen=True, tag="players_corrected"):
    """Who really sat down to this game. If it has a result, this revision names them."""

    match: str
    game: str
    players: tuple[tuple[str, ...], ...]
    result: Result | None


class StageStarted(Struct, frozen=True, tag="stage_started"):
    """A stage has begun, with these entrants in this order.

    `lots` is the secret behind a seeding by draw. With no `length`, the draw gives it.
    """

    stage: int
    seeding: tuple[str, ...]
    length: int | None = None
    groups: dict[str, int] = {}
    qualified: tuple[str, ...] = ()
    formed: tuple[Entrant, ...] = ()
    lots: str | None = None
    # The flight of each who qualified, and of each entrant that was formed of them.
    flights: dict[str, int] = {}


class StageJoined(Struct, frozen=True, tag="stage_joined"):
    """A latecomer has joined the stage, seeded last."""

    entrant: str
    group: int | None
    from_round: int | None = None


class StageFinished(Struct, frozen=True, tag="stage_finished"):
    stage: int
    standings: tuple[Standing, ...]


class StageRescored(Struct, frozen=True, tag="stage_rescored"):
    """A correction has reached a stage that is over. Only one that fed another keeps `standings`.

    If others now qualify, the later stages are taken back, and the `unseated` matches with them.
    """

    stage: int
    standings: tuple[Standing, ...] | None
    unseated: tuple[str, ...] = ()


class TieBroken(Struct, frozen=True, tag="tie_broken"):
    """A tie for the next stage has been settled.

    Of those `level` for the next stage, the `chosen` go on. `lots` is the secret of a draw.
    """

    level: tuple[str, ...]
    chosen: tuple[str, ...]
    lots: str | None = None


class StageUndone(Struct, frozen=True, tag="stage_undone"):
    stage: int


class MatchesDrawn(Struct, frozen=True, tag="matches_drawn"):
    stage: int
    pairings: tuple[Pairing, ...]


class DrawDropped(Struct, frozen=True, tag="draw_dropped"):
    """The rounds that have not started are to be drawn again."""

    stage: int


class SeatsChanged(Struct, frozen=True, tag="seats_changed"):
    """By entrant, the rounds in which their table, seat or partner is not the one first drawn."""

    moved: dict[str, tuple[int, ...]]


class RoundStarted(Struct, frozen=True, tag="round_started"):
    """Matches up to this round may be called."""

    stage: int
    round: int


class RoundUndone(Struct, frozen=True, tag="round_undone"):
    """This round and those after it have been taken back.

    Chairs go back to those who had them in that round, unless it `keeps_substitutes`.
    """

    stage: int
    round: int
    keeps_substitutes: bool = False


class MatchCalled(Struct, frozen=True, tag="match_called"):
    match: str
    table: int
    deadline: int | None = None


class GameCalled(Struct, frozen=True, tag="game_called"):
    match: str
    game: str
    players: tuple[tuple[str, ...], ...]


class GameStruck(Struct, frozen=True, tag="game_struck"):
    """The game no longer counts. If it had a result, this is the revision that voids it.

    It is `blank` if no score had been written down for it.
    """

    match: str
    game: str
    result: Result | None
    blank: bool = False


class GameSetAside(Struct, frozen=True, tag="game_set_aside"):
    """A ruling on another game is about to strike this one, which is kept for an appeal."""

    match: str
    game: str
    dispute: str
    number: int


class GameRestored(Struct, frozen=True, tag="game_restored"):
    """A game that was set aside counts again. If it had a result, this is its new revision."""

    match: str
    game: str
    result: Result | None


class TimeCalled(Struct, frozen=True, tag="time_called"):
    """The match's time is up, and the hand in play is its last."""

    match: str


class TimeCredited(Struct, frozen=True, tag="time_credited"):
    """Matches' deadlines move on by these milliseconds, for the server's outages up to `until`."""

    milliseconds: dict[str, int]
    until: int


class ResultReported(Struct, frozen=True, tag="result_reported"):
    match: str
    game: str
    report: Report


class ResultRecorded(Struct, frozen=True, tag="result_recorded"):
    match: str
    result: Result


class ResultEntered(Struct, frozen=True, tag="result_entered"):
    """A real-card game's score has been entered.

    From real cards: the `figure` as played, and the `result` that it makes with the rulings. It is
    the ledger's entry of index `entry`, and that of `current` now counts. With no `figure`, the
    result was typed whole, and takes the place of the rulings before it.
    """

    match: str
    result: Result
    hands: tuple[ScoredHand, ...] = ()
    figure: PlayedScore | None = None
    entry: int = 0
    current: int = 0


class OffersSet(Struct, frozen=True, tag="offers_set"):
    """What the sides would have in place of a figure that is in dispute."""

    match: str
    game: str
    offers: tuple[Report, ...]


class RecordAttached(Struct, frozen=True, tag="record_attached"):
    match: str
    game: str
    record: TextRef


class MatchRuled(Struct, frozen=True, tag="match_ruled"):
    """A ruling on a real-card game, on its ledger entry `entry`. Entry `current` now counts."""

    match: str
    game: str
    dispute: str
    number: int
    ruling: Ruling
    record: str | None = None
    entry: int = 0
    current: int = 0


class HoldSet(Struct, frozen=True, tag="hold_set"):
    """A dispute has put a hold on a game, or lifted it.

    While a dispute about this game is open, the matches that depend on it wait. `pinned` is the
    figure as played when it was filed or appealed, and `entry` the index in the ledger of the one
    that it was filed on.
    """

    match: str
    game: str
    dispute: str
    step: int
    held: bool
    ruled: bool = False
    pinned: tuple[int, ...] | None = None
    entry: int | None = None


class MatchForfeited(Struct, frozen=True, tag="match_forfeited"):
    """These entrants have forfeited the match. With nobody absent, a forfeit is taken back."""

    match: str
    absent: tuple[str, ...]


class MatchGivenUp(Struct, frozen=True, tag="match_given_up"):
    """These entrants have left the table. Its game gets a result, and no other is called."""

    match: str
    entrants: tuple[str, ...]


class MatchDecided(Struct, frozen=True, tag="match_decided"):
    """The match is over.

    Indexes into the sides. `loser` is set only for a side that goes on to another match.
    """

    match: str
    winner: int | None
    loser: int | None = None


class MatchReopened(Struct, frozen=True, tag="match_reopened"):
    """The match is waiting again, and any places that its sides had won are empty."""

    match: str


class MatchReseated(Struct, frozen=True, tag="match_reseated"):
    match: str
    sides: tuple[Lineup, ...]


class AdjustmentMade(Struct, frozen=True, tag="adjustment_made"):
    """A bonus, or with `points` below zero a penalty, in that stage's standings."""

    id: str
    entrant: str
    stage: int
    points: int
    reason: TextRef


class AdjustmentTakenBack(Struct, frozen=True, tag="adjustment_taken_back"):
    id: str
    entrant: str
    stage: int
    points: int


class TournamentPaused(Struct, frozen=True, tag="tournament_paused"):
    """Play is paused.

    `for_clock` is a round that has been seated, and whose clock waits for the director.
    """

    for_clock: bool = False


class TournamentResumed(Struct, frozen=True, tag="tournament_resumed"):
    pass


class TournamentFinished(Struct, frozen=True, tag="tournament_finished"):
    """The tournament is over.

    Rounds past `after_round` do not count. The standings are by the rules of `revision`.
    """

    ending: Ending = "completed"
    after_round: int | None = None
    revision: int = 1


class TournamentReopened(Struct, frozen=True, tag="tournament_reopened"):
    pass


Event = (
    TournamentCreated
    | TermsChanged
    | EntrantRemoved
    | RoleSet
    | EntrantAdded
    | EntrantAmended
    | PresenceSet
    | LeavingPlanned
    | PlayerSubstituted
    | PlayersCorrected
    | StageStarted
    | StageJoined
    | StageFinished
    | StageRescored
    | TieBroken
    | StageUndone
    | MatchesDrawn
    | DrawDropped
    | SeatsChanged
    | RoundStarted
    | RoundUndone
    | MatchCalled
    | GameCalled
    | GameStruck
    | GameSetAside
    | GameRestored
    | TimeCalled
    | TimeCredited
    | ResultReported
    | ResultRecorded
    | ResultEntered
    | OffersSet
    | RecordAttached
    | MatchRuled
    | HoldSet
    | MatchForfeited
    | MatchGivenUp
    | MatchDecided
    | MatchReopened
    | MatchReseated
    | AdjustmentMade
    | AdjustmentTakenBack
    | TournamentPaused
    | TournamentResumed
    | TournamentFinished
    | TournamentReopened
)
