"""What a host chooses, and who enters."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.texts import TextRef

Format = Literal["single_elimination"]
PlayMode = Literal["online", "cards"]

MAX_KNOCKOUT_ENTRANTS = 4096


class Stage(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Format = "single_elimination"


class Setup(Struct, frozen=True, kw_only=True):
    id: str
    name: TextRef
    director: str
    rules: Rules
    stages: tuple[Stage, ...] = (Stage(),)
    play: PlayMode = "online"
    enforcement: Enforcement = "strict"
    clock: TimeControl = TimeControl()
    rated: bool = True
    disputes: DisputeTerms = DisputeTerms()


class Entrant(Struct, frozen=True):
    id: str
    players: tuple[str, ...]
    name: TextRef | None = None
    seed: int | None = None
