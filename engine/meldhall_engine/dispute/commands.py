"""What can be asked of a dispute."""

from msgspec import Struct

from meldhall_engine.dispute.events import Case
from meldhall_engine.outages import Outage
from meldhall_engine.rulings import Ruling
from meldhall_engine.seats import Side
from meldhall_engine.texts import TextRef

ADMIN = "admin"


class _Command(Struct, frozen=True, kw_only=True):
    actor: str = "system"
    at: int = 0


class File(_Command, frozen=True):
    """`side` is needed only from a director who files on its behalf."""

    case: Case
    complaint: TextRef
    side: Side | None = None
    game_ended_at: int | None = None


class Reply(_Command, frozen=True):
    text: TextRef
    side: Side | None = None


class Appoint(_Command, frozen=True):
    referee: str


class Rule(_Command, frozen=True):
    ruling: Ruling
    reason: TextRef
    is_director: bool = False


class Appeal(_Command, frozen=True):
    grounds: TextRef
    side: Side | None = None


class Tick(_Command, frozen=True):
    outages: tuple[Outage, ...] = ()


Command = File | Reply | Appoint | Rule | Appeal | Tick
