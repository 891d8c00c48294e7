"""Play on a Meldhall server from Python. docs/bots.md has examples."""

from meldhall_client.bots import Bot, BotFailed
from meldhall_client.client import Client, Credential, Entry
from meldhall_client.errors import Refused, Unreachable
from meldhall_engine.game.views import View
from meldhall_engine.moves import (
    Bid,
    Bunch,
    CallRenege,
    Give,
    GoSet,
    Misdeal,
    Move,
    NameTrump,
    Pass,
    Play,
)

__all__ = [
    "Bid",
    "Bot",
    "BotFailed",
    "Bunch",
    "CallRenege",
    "Client",
    "Credential",
    "Entry",
    "Give",
    "GoSet",
    "Misdeal",
    "Move",
    "NameTrump",
    "Pass",
    "Play",
    "Refused",
    "Unreachable",
    "View",
]
