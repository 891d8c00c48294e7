"""What can be asked of a tournament."""

from msgspec import Struct

from meldhall_engine.results import Result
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


Command = Create | Enter | Start | RecordResult
