"""The commands that a tournament takes."""

from collections.abc import Iterable
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from meldhall_engine.rulings import Ruling
from meldhall_engine.scores.results import Result
from meldhall_engine.scores.sheet import WrittenHand
from meldhall_engine.streams.outages import Outage
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament.setup import Entrant, Presence, Role, Setup


class Score(Struct, frozen=True):
    """One real-card game: its totals in the order of the sides, or its hands, or both.

    `game` counts from 1 in a best of N. `final` says that a sheet which stops short is all.
    `version` is the match's when it was read. The figures are as played, unless `includes_rulings`.
    """

    match: str
    scores: tuple[int, ...] | None = None
    winner: int | None = None
    game: int | None = None
    hands: tuple[WrittenHand, ...] | None = None
    final: bool = False
    version: int | None = None
    includes_rulings: bool | None = None


class _Command(Struct, frozen=True, kw_only=True):
    """Who acts, and when.

    `player` is who an administrator plays as, and `bots` are those that the person owns. `judging`
    are the disputes that the actor may rule on.
    """

    actor: str = "system"
    at: int = 0
    player: str | None = None
    bots: tuple[str, ...] = ()
    judging: tuple[str, ...] = ()

    @property
    def person(self) -> str:
        return self.player or self.actor

    def is_among(self, players: Iterable[str]) -> bool:
        """Whether the actor is one of these players, in person or through a bot."""
        return not {self.person, *self.bots}.isdisjoint(players)


class ConfirmableCommand(_Command, frozen=True, kw_only=True):
    """A command that is refused if it would void results, unless that is confirmed."""

    confirm: bool = False


class Create(_Command, frozen=True):
    setup: Setup


class SetRole(_Command, frozen=True):
    """Make somebody a co-director or a scorer. With no `role`, take theirs away."""

    volunteer: str
    role: Role | None


class ChangeTerms(_Command, frozen=True):
    """New values for fields of `Setup`, and for options of the `stage` in play or of the first."""

    terms: dict[str, Any] = {}
    stage: dict[str, Any] = {}


class ChangeEntries(ConfirmableCommand, frozen=True):
    """Remove some entrants, add others, and then check in those who are `present`.

    To remove one who is in a round that has started, `confirm` takes that round back.
    """

    adding: tuple[Entrant, ...] = ()
    removing: tuple[str, ...] = ()
    present: tuple[str, ...] = ()


class Enter(_Command, frozen=True):
    """Add entrants. Latecomers play from the next round, or from `from_round` if that is later."""

    entrants: tuple[Entrant, ...]
    from_round: int | None = None


class Amend(_Command, frozen=True):
    """Change an entrant's seed, or the table that they keep."""

    entrant: str
    seed: int | UnsetType | None = UNSET
    table: int | UnsetType | None = UNSET


class SetPresence(_Command, frozen=True):
    """Check an entrant in, or have them leave or come back.

    Leaving gives up the match at the table, unless it is `after_match` or `after_round`. `in_play`
    is an online game in which the entrant has moved, and which they must now lose.
    """

    entrant: str
    presence: Presence
    after_match: bool = False
    after_round: int | None = None
    in_play: str | None = None


class CheckInAll(_Command, frozen=True):
    """Check in everybody who is still expected."""


class Substitute(_Command, frozen=True):
    """Put one player in another's chair.

    With no `from_round`, it holds for every game that is called from now on. `begun` are the online
    games that have been played in that chair, and cannot start again.
    """

    entrant: str
    leaving: str
    joining: str
    from_round: int | None = None
    begun: tuple[str, ...] = ()


class Start(_Command, frozen=True):
    """Seed the first stage, and start its first round.

    `ratings` of the entrants, or the secret `lots`, for the seeding that needs them.
    """

    ratings: dict[str, float] = {}
    lots: str = ""


class SetPaused(_Command, frozen=True):
    """Pause or resume the tournament.

    Resuming also starts a round that waits for the director, and takes back an early end.
    """

    paused: bool


class End(_Command, frozen=True):
    """End the tournament early. The rounds past `after_round` are left out of the standings."""

    after_round: int | None = None


class BreakTie(_Command, frozen=True):
    """Settle a tie for the last places in the next stage.

    Of those level for the next stage, the `chosen` go on; or the secret `lots` decide.
    """

    chosen: tuple[str, ...] = ()
    lots: str = ""


class UndoRound(ConfirmableCommand, frozen=True):
    """Take back this round of the current stage, and any after it."""

    round: int


class Swap(ConfirmableCommand, frozen=True):
    """Have two entrants change places in a round of the current stage."""

    first: str
    second: str
    round: int | None = None


class Forfeit(ConfirmableCommand, frozen=True):
    """Decide a match against those who are `absent`. With none, take a forfeit back."""

    match: str
    absent: tuple[str, ...]
    version: int | None = None


class EnterScores(ConfirmableCommand, frozen=True):
    """Enter scores as the director, so that nobody has to confirm them."""

    scores: tuple[Score, ...]


class EnterTally(ConfirmableCommand, frozen=True):
    """Each entrant's score in each round of the current stage, from the first.

    `version` is the highest of any match that was read. `includes_rulings` is about those figures
    alone that equal a ruled total.
    """

    cards: dict[str, tuple[int | None, ...]]
    version: int | None = None
    includes_rulings: bool | None = None


class Adjust(ConfirmableCommand, frozen=True):
    """Give an entrant a bonus or penalty. With no `stage`, it is for the one that ranks them."""

    id: str
    entrant: str
    points: int
    reason: TextRef
    stage: int | None = None


class TakeBackAdjustment(ConfirmableCommand, frozen=True):
    """Remove a bonus or penalty from the standings."""

    id: str
    entrant: str


class ReportScore(_Command, frozen=True):
    """Report a score as a player at the table, for another side to confirm."""

    score: Score


class ConfirmScore(_Command, frozen=True):
    """Agree to a reported score.

    `scores` are those that the player saw, in case the report has changed since.
    """

    match: str
    scores: tuple[int, ...] | None = None
    is_director: bool = False
    version: int | None = None


class RecordResult(_Command, frozen=True):
    """Record the result of a game that was played online."""

    match: str
    result: Result


class AttachRecord(_Command, frozen=True):
    """Attach a hand record to a real-card game."""

    match: str
    record: TextRef
    game: int | None = None


class ApplyRuling(_Command, frozen=True):
    """A ruling on a real-card game. One on an online game arrives as that game's new result.

    `record` names the hand that a penalty is for, and is the same for every record of that hand.
    """

    match: str
    game: str
    dispute: str
    number: int
    ruling: Ruling
    record: str | None = None


class SetHold(_Command, frozen=True):
    """Set or lift a dispute's hold on a game.

    `step` counts the dispute's events, so that a stale command is ignored. `side` filed it.
    """

    match: str
    game: str
    dispute: str
    step: int
    held: bool
    ruled: bool = False
    side: int | None = None


class Tick(_Command, frozen=True):
    """Call time on the matches whose time is up, once any `outages` are credited."""

    outages: tuple[Outage, ...] = ()


Command = (
    Create
    | ChangeTerms
    | ChangeEntries
    | SetRole
    | Enter
    | Amend
    | SetPresence
    | CheckInAll
    | Substitute
    | Start
    | SetPaused
    | End
    | BreakTie
    | UndoRound
    | Swap
    | Forfeit
    | EnterScores
    | EnterTally
    | Adjust
    | TakeBackAdjustment
    | ReportScore
    | ConfirmScore
    | RecordResult
    | AttachRecord
    | ApplyRuling
    | SetHold
    | Tick
)
