"""The commands that a game takes.

A `secret` is fresh randomness. It is used if the command leads to a deal, for the deal after that.
"""

from msgspec import Struct

from meldhall_engine.core.seats import Seat
from meldhall_engine.game.events import RemarkMade
from meldhall_engine.game.setup import Setup
from meldhall_engine.moves import Move
from meldhall_engine.rulings import Ruling
from meldhall_engine.streams.outages import Outage


class Create(Struct, frozen=True):
    """Create a game, and deal its first hand.

    Twins are created with the same `first_secret`, from which all their deals follow.
    """

    setup: Setup
    first_secret: str
    secret: str
    actor: str = "system"
    at: int = 0


class MakeMove(Struct, frozen=True):
    """Make a seat's move, if the game is still at this turn."""

    seat: Seat
    turn: int
    move: Move
    secret: str
    actor: str = "system"
    at: int = 0
    outages: tuple[Outage, ...] = ()


class Tick(Struct, frozen=True):
    """Look at the clock: credit any outage, and move for a seat that is out of time."""

    secret: str
    at: int
    outages: tuple[Outage, ...] = ()
    actor: str = "clock"


class Accept(Struct, frozen=True):
    """Agree, for each of the actor's seats, that the game is rated."""

    actor: str
    at: int = 0


class Cancel(Struct, frozen=True):
    """End the game with no result."""

    actor: str = "system"
    at: int = 0


class Abandon(Struct, frozen=True):
    """End the game as a loss for this seat, whose player has left the tournament.

    In a walkover of a ladder's final, None says that neither side came.
    """

    seat: Seat | None
    actor: str = "system"
    at: int = 0


class SetPaused(Struct, frozen=True):
    paused: bool
    actor: str = "system"
    at: int = 0


class CallTime(Struct, frozen=True):
    """Make the hand in play the last."""

    actor: str = "system"
    at: int = 0


class Unveil(Struct, frozen=True):
    """Open the game to everybody, now that its twin has ended too."""

    actor: str = "system"
    at: int = 0


class ApplyRuling(Struct, frozen=True):
    """Apply a dispute's ruling.

    `number` counts the dispute's rulings, so that one which arrives twice or late is ignored.
    """

    dispute: str
    number: int
    ruling: Ruling
    secret: str
    actor: str = "system"
    at: int = 0


class LogRemark(Struct, frozen=True):
    """Put a player's remark in the log."""

    remark: RemarkMade
    actor: str = "system"
    at: int = 0


class Restore(Struct, frozen=True):
    """Redeal a game that came out of a backup, since its players may have seen its deals."""

    backup_at: int
    first_secret: str
    secret: str
    actor: str = "system"
    at: int = 0


class NoteDevices(Struct, frozen=True):
    """Note how many browsers and tokens have taken up a seat. The table hears of each new one."""

    seat: Seat
    devices: int
    actor: str = "system"
    at: int = 0


class NoteBackup(Struct, frozen=True):
    """Note that a backup which holds this game is being downloaded."""

    actor: str = "system"
    at: int = 0


Command = (
    Create
    | MakeMove
    | Tick
    | Accept
    | Cancel
    | Abandon
    | SetPaused
    | CallTime
    | Unveil
    | ApplyRuling
    | LogRemark
    | Restore
    | NoteDevices
    | NoteBackup
)
