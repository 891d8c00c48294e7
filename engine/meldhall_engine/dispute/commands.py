"""The commands that a dispute takes."""

from msgspec import Struct

from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.dispute.events import Case
from meldhall_engine.rulings import Ruling
from meldhall_engine.streams.outages import Outage
from meldhall_engine.streams.text_refs import TextRef

ADMIN = "admin"


class _Command(Struct, frozen=True, kw_only=True):
    """Who acts, and when.

    `administrator` is the player whom the administrator has said that they are.
    """

    actor: str = "system"
    at: int = 0
    administrator: str | None = None


class File(_Command, frozen=True):
    """Open a dispute. `side` is needed only from a director who files on its behalf."""

    case: Case
    complaint: TextRef
    side: Side | None = None
    game_ended_at: int | None = None


class Reply(_Command, frozen=True):
    """Add a side's statement."""

    text: TextRef
    side: Side | None = None


class Appoint(_Command, frozen=True):
    """Name the referee."""

    referee: str


class Rule(_Command, frozen=True):
    """Give a ruling. `record` names the real-card hand that a penalty is for."""

    ruling: Ruling
    reason: TextRef
    is_director: bool = False
    record: str | None = None


class Appeal(_Command, frozen=True):
    """Ask for somebody else to rule again."""

    grounds: TextRef
    side: Side | None = None


class Withdraw(_Command, frozen=True):
    """Take back the complaint, or the appeal, that awaits a ruling."""


class CorrectSeats(_Command, frozen=True):
    """Put right who played the disputed game."""

    seats: dict[Seat, str]
    parties: tuple[str, ...]


class ChangeCoDirectors(_Command, frozen=True):
    """Follow a change in the tournament's co-directors."""

    co_directors: tuple[str, ...]


class Tick(_Command, frozen=True):
    """Look at the deadline: credit any outage, and let the dispute lapse if time is up."""

    outages: tuple[Outage, ...] = ()


Command = (
    File | Reply | Appoint | Rule | Appeal | Withdraw | CorrectSeats | ChangeCoDirectors | Tick
)
