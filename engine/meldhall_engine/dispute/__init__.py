"""A dispute as a decider: filed, ruled on, perhaps appealed; or withdrawn, or left to lapse."""

from meldhall_engine.dispute.commands import (
    Appeal,
    Appoint,
    Command,
    CorrectSeats,
    File,
    Reply,
    Rule,
    Tick,
    Withdraw,
)
from meldhall_engine.dispute.decide import decide, due
from meldhall_engine.dispute.events import Case, Event
from meldhall_engine.dispute.state import Dispute, evolve

__all__ = [
    "Appeal",
    "Appoint",
    "Case",
    "Command",
    "CorrectSeats",
    "Dispute",
    "Event",
    "File",
    "Reply",
    "Rule",
    "Tick",
    "Withdraw",
    "decide",
    "due",
    "evolve",
]
