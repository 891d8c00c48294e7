"""A tournament as a decider. It is a list of stages, each in some format.

A command changes the facts: who is here, and how games came out. `settle_match` and
`progression.advance` then do whatever follows from them, so a correction takes the path of a
result.
"""

from meldhall_engine.tournament.commands import (
    Amend,
    ApplyRuling,
    AttachRecord,
    BreakTie,
    ChangeEntries,
    ChangeTerms,
    Command,
    ConfirmScore,
    Create,
    End,
    Enter,
    EnterScores,
    EnterTally,
    Forfeit,
    RecordResult,
    ReportScore,
    Score,
    SetHold,
    SetPaused,
    SetPresence,
    Start,
    Substitute,
    Swap,
    Tick,
    UndoRound,
)
from meldhall_engine.tournament.decide import decide
from meldhall_engine.tournament.events import Event, Standing
from meldhall_engine.tournament.evolve import evolve
from meldhall_engine.tournament.ranking.standings import standings
from meldhall_engine.tournament.rounds.progression import due
from meldhall_engine.tournament.setup import Entrant, Setup, Stage
from meldhall_engine.tournament.state import Match, Tournament

__all__ = [
    "Amend",
    "ApplyRuling",
    "AttachRecord",
    "BreakTie",
    "ChangeEntries",
    "ChangeTerms",
    "Command",
    "ConfirmScore",
    "Create",
    "End",
    "Enter",
    "EnterScores",
    "EnterTally",
    "Entrant",
    "Event",
    "Forfeit",
    "Match",
    "RecordResult",
    "ReportScore",
    "Score",
    "SetHold",
    "SetPaused",
    "SetPresence",
    "Setup",
    "Stage",
    "Standing",
    "Start",
    "Substitute",
    "Swap",
    "Tick",
    "Tournament",
    "UndoRound",
    "decide",
    "due",
    "evolve",
    "standings",
]
