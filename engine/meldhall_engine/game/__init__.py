"""One game as a decider: `decide` turns a command into events, and `evolve` applies one."""

from meldhall_engine.game.build_view import view
from meldhall_engine.game.commands import (
    Abandon,
    Accept,
    ApplyRuling,
    CallTime,
    Cancel,
    Command,
    Create,
    LogRemark,
    MakeMove,
    NoteBackup,
    NoteDevices,
    Restore,
    SetPaused,
    Tick,
    Unveil,
)
from meldhall_engine.game.decide import decide, due
from meldhall_engine.game.events import Event
from meldhall_engine.game.evolve import evolve, fold
from meldhall_engine.game.legal import legal_moves
from meldhall_engine.game.setup import Setup
from meldhall_engine.game.state import Game
from meldhall_engine.game.views import View
from meldhall_engine.game.visibility import may_see

__all__ = [
    "Abandon",
    "Accept",
    "ApplyRuling",
    "CallTime",
    "Cancel",
    "Command",
    "Create",
    "Event",
    "Game",
    "LogRemark",
    "MakeMove",
    "NoteBackup",
    "NoteDevices",
    "Restore",
    "SetPaused",
    "Setup",
    "Tick",
    "Unveil",
    "View",
    "decide",
    "due",
    "evolve",
    "fold",
    "legal_moves",
    "may_see",
    "view",
]
