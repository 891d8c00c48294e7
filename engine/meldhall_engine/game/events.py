"""The events of a game.

These are stored for good. Tags and field names never change, and a new field needs a default.
"""

from typing import Literal

from msgspec import Struct

from meldhall_engine.cards import Card, Suit
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.game.setup import Setup
from meldhall_engine.hand.reneges import Renege
from meldhall_engine.hand.scoring import Outcome, SideScore
from meldhall_engine.meld import MeldCount
from meldhall_engine.rulings import Ruling
from meldhall_engine.streams.text_refs import TextRef

# Raise this whenever a fix changes what the decider makes of some position.
RULES_REVISION = 1

Forfeit = Literal["abandoned", "no_show"]
Voided = Literal["misdeal", "no_bid", "cancelled", "ruling", "restored", Forfeit]
Ending = Literal[
    "target", "hands", "hand_limit", "time", "better_seed", "forfeit", "cancelled", Forfeit
]


class GameCreated(Struct, frozen=True, tag="game_created"):
    setup: Setup
    revision: int


class SeatAccepted(Struct, frozen=True, tag="seat_accepted"):
    seat: Seat


class SecretCommitted(Struct, frozen=True, tag="secret_committed"):
    """Sealed until its hand opens. Its digest in the chain is the commitment."""

    hand: int
    secret: str


class DealsShared(Struct, frozen=True, tag="deals_shared"):
    """Every hand's secret follows from this one, as in the twin. Sealed until `game_unveiled`."""

    secret: str


class GameUnveiled(Struct, frozen=True, tag="game_unveiled"):
    """This game and its twin have both ended, so anybody may see them."""


class EntropyAdded(Struct, frozen=True, tag="entropy_added"):
    seat: Seat
    entropy: str


class CutDrawn(Struct, frozen=True, tag="cut_drawn"):
    rounds: tuple[dict[Seat, Card], ...]
    dealer: Seat


class HandStarted(Struct, frozen=True, tag="hand_started"):
    hand: int
    dealer: Seat
    revision: int


class CardsDealt(Struct, frozen=True, tag="cards_dealt"):
    """A seat's cards, or with no seat the widow."""

    hand: int
    seat: Seat | None
    cards: tuple[Card, ...]


class BidMade(Struct, frozen=True, tag="bid_made"):
    seat: Seat
    amount: int


class Passed(Struct, frozen=True, tag="passed"):
    seat: Seat


class Bunched(Struct, frozen=True, tag="bunched"):
    seat: Seat


class MisdealCalled(Struct, frozen=True, tag="misdeal_called"):
    seat: Seat
    nines: tuple[Card, ...]


class AuctionWon(Struct, frozen=True, tag="auction_won"):
    seat: Seat
    amount: int


class WidowTaken(Struct, frozen=True, tag="widow_taken"):
    seat: Seat
    cards: tuple[Card, ...]


class TrumpNamed(Struct, frozen=True, tag="trump_named"):
    seat: Seat
    suit: Suit


class CardsGiven(Struct, frozen=True, tag="cards_given"):
    """The pass or the return; or, to nobody, the cards buried."""

    hand: int
    seat: Seat
    to: Seat | None
    cards: tuple[Card, ...]


class MeldShown(Struct, frozen=True, tag="meld_shown"):
    melds: dict[Seat, MeldCount]


class WentSet(Struct, frozen=True, tag="went_set"):
    seat: Seat


class CardPlayed(Struct, frozen=True, tag="card_played"):
    seat: Seat
    card: Card


class TrickWon(Struct, frozen=True, tag="trick_won"):
    seat: Seat


class RenegeCalled(Struct, frozen=True, tag="renege_called"):
    seat: Seat


class RenegeFound(Struct, frozen=True, tag="renege_found"):
    hand: int
    renege: Renege


class HandScored(Struct, frozen=True, tag="hand_scored"):
    hand: int
    outcome: Outcome
    sides: dict[Side, SideScore]


class HandVoided(Struct, frozen=True, tag="hand_voided"):
    """A `no_show` that nobody forfeits is one at which no side was all there."""

    hand: int
    reason: Voided
    forfeited_by: Seat | None = None


class HandOpened(Struct, frozen=True, tag="hand_opened"):
    """From here on, anyone may see all of this hand."""

    hand: int
    secret: str


class TimedOut(Struct, frozen=True, tag="timed_out"):
    """The seat ran out of time. The move that follows was made for it."""

    seat: Seat


class ClockCredited(Struct, frozen=True, tag="clock_credited"):
    milliseconds: int
    until: int


class RemarkMade(Struct, frozen=True, tag="remark_made"):
    """Without `table_talk` this is logged only once its hand is over, so `said_at` is earlier."""

    hand: int
    seat: Seat
    said_at: int
    text: TextRef


class GamePaused(Struct, frozen=True, tag="game_paused"):
    """The tournament is paused, or this game's match has to wait."""


class GameUnpaused(Struct, frozen=True, tag="game_unpaused"):
    """The turn that was interrupted starts afresh."""


class TimeCalled(Struct, frozen=True, tag="time_called"):
    """The round's time is up, and the game ends with the next hand to be scored."""

    hand: int


class RulingApplied(Struct, frozen=True, tag="ruling_applied"):
    """It replaces this dispute's earlier ruling, takes effect at `hand`, and leaves `scores`."""

    dispute: str
    number: int
    ruling: Ruling
    hand: int
    scores: dict[Side, int]

    def voids(self, hand: int) -> bool:
        whole_game = self.ruling.hand is None and hand < self.hand
        return self.ruling.type == "void" and (hand == self.hand or whole_game)


class GameResumed(Struct, frozen=True, tag="game_resumed"):
    """A ruling left the game with no winner. The clock waits this long for the players."""

    wait_seconds: int = 0


class GameRestored(Struct, frozen=True, tag="game_restored"):
    """The host went back to a backup. What followed it is lost, and play goes on from `turn`."""

    backup_at: int
    turn: int


class SeatShared(Struct, frozen=True, tag="seat_shared"):
    """Another browser or token has taken up the seat, which makes `devices` in this game."""

    hand: int
    seat: Seat
    devices: int


class BackupDownloaded(Struct, frozen=True, tag="backup_downloaded"):
    """The administrator has a copy of this hand's cards, and of the secret for the next deal."""

    hand: int


class GameEnded(Struct, frozen=True, tag="game_ended"):
    """After a ruling there may be another of these. The last one stands."""

    ending: Ending
    hand: int
    winner: Side | None
    scores: dict[Side, int]
    forfeited_by: Seat | None = None


Alert = SeatShared | BackupDownloaded

Event = (
    GameCreated
    | SeatAccepted
    | SecretCommitted
    | DealsShared
    | GameUnveiled
    | EntropyAdded
    | CutDrawn
    | HandStarted
    | CardsDealt
    | BidMade
    | Passed
    | Bunched
    | MisdealCalled
    | AuctionWon
    | WidowTaken
    | TrumpNamed
    | CardsGiven
    | MeldShown
    | WentSet
    | CardPlayed
    | TrickWon
    | RenegeCalled
    | RenegeFound
    | HandScored
    | HandVoided
    | HandOpened
    | TimedOut
    | ClockCredited
    | RemarkMade
    | GamePaused
    | GameUnpaused
    | TimeCalled
    | RulingApplied
    | GameResumed
    | GameRestored
    | SeatShared
    | BackupDownloaded
    | GameEnded
)
