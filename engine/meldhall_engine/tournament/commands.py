"""What can be asked of a tournament."""

from msgspec import Struct

from meldhall_engine.results import Result
from meldhall_engine.rulings import Ruling
from meldhall_engine.texts import TextRef
from meldhall_engine.tournament.setup import Entrant, Setup


class _Command(Struct, frozen=True, kw_only=True):
    actor: str = "system"
    at: int = 0


class Create(_Command, frozen=True):
    setup: Setup


class Enter(_Command, frozen=True):
    entrant: Entrant


class Start(_Command, frozen=True):
    pass


class RecordResult(_Command, frozen=True):
    match: str
    result: Result


class EnterResult(_Command, frozen=True):
    """A director's entry for a real-card match. `confirm` lets it void later matches."""

    match: str
    scores: tuple[int, ...]
    winner: int | None = None
    confirm: bool = False


class AttachRecord(_Command, frozen=True):
    match: str
    record: TextRef


class ApplyRuling(_Command, frozen=True):
    """A ruling on a real-card game. One on an online game arrives as that game's new result."""

    match: str
    game: str
    dispute: str
    number: int
    ruling: Ruling


class SetHold(_Command, frozen=True):
    """`step` counts the dispute's events, so that a stale command is ignored."""

    match: str
    game: str
    dispute: str
    step: int
    held: bool


Command = Create | Enter | Start | RecordResult | EnterResult | AttachRecord | ApplyRuling | SetHold
