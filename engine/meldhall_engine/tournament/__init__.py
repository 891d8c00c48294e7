"""A tournament as a decider. It is a list of stages, each in some format."""

from meldhall_engine.tournament.commands import (
    ApplyRuling,
    AttachRecord,
    Command,
    Create,
    Enter,
    EnterResult,
    RecordResult,
    SetHold,
    Start,
)
from meldhall_engine.tournament.decide import decide
from meldhall_engine.tournament.events import Event
from meldhall_engine.tournament.evolve import evolve
from meldhall_engine.tournament.setup import Entrant, Setup, Stage
from meldhall_engine.tournament.state import Match, Tournament

__all__ = [
    "ApplyRuling",
    "AttachRecord",
    "Command",
    "Create",
    "Enter",
    "EnterResult",
    "Entrant",
    "Event",
    "Match",
    "RecordResult",
    "SetHold",
    "Setup",
    "Stage",
    "Start",
    "Tournament",
    "decide",
    "evolve",
]
