"""What can be asked of a game.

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
    """Twins are created with the same `first_secret`, from which all their deals follow."""

    setup: Setup
    first_secret: str
    secret: str
    actor: str = "system"
    at: int = 0


class MakeMove(Struct, frozen=True):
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
    """The seat's player has left the tournament, so their side loses the game as it stands."""

    seat: Seat
    actor: str = "system"
    at: int = 0


class SetPaused(Struct, frozen=True):
    paused: bool
    actor: str = "system"
    at: int = 0


class CallTime(Struct, frozen=True):
    """The hand in play is the last."""

    actor: str = "system"
    at: int = 0


class Unveil(Struct, frozen=True):
    """The twin has ended."""

    actor: str = "system"
    at: int = 0


class ApplyRuling(Struct, frozen=True):
    """`number` counts the dispute's rulings, so that one which arrives twice or late is ignored."""

    dispute: str
    number: int
    ruling: Ruling
    secret: str
    actor: str = "system"
    at: int = 0


class LogRemark(Struct, frozen=True):
    remark: RemarkMade
    actor: str = "system"
    at: int = 0


class Restore(Struct, frozen=True):
    """The game has come out of a backup, so its players may have seen what it has yet to deal."""

    backup_at: int
    first_secret: str
    secret: str
    actor: str = "system"
    at: int = 0


class NoteDevices(Struct, frozen=True):
    """So many browsers and tokens have taken up the seat. The table is told of each new one."""

    seat: Seat
    devices: int
    actor: str = "system"
    at: int = 0


class NoteBackup(Struct, frozen=True):
    """A backup that holds this game is being downloaded."""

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
