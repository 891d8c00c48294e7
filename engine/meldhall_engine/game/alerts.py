"""Telling the table that somebody besides a seat's player may have seen hidden cards."""

from meldhall_engine.core.seats import Seat
from meldhall_engine.game import events as ev
from meldhall_engine.game.commands import NoteDevices
from meldhall_engine.game.state import Game
from meldhall_engine.refusals import Invalid


def has_hidden_cards(game: Game) -> bool:
    """Whether the game still has cards that somebody may not see.

    A game that has ended still holds the deals of a twin that has not.
    """
    return game.end is None or game.veiled


def devices_at(game: Game, seat: Seat) -> int:
    """Count the devices that the table knows to have taken up this seat."""
    told = [a.devices for a in game.alerts if isinstance(a, ev.SeatShared) and a.seat == seat]
    return told[-1] if told else 1


def note_devices(game: Game, command: NoteDevices) -> list[ev.Event]:
    """Tell the table when one more device has taken up a seat."""
    if command.seat not in game.setup.seats:
        raise Invalid("wrong_seats", f"This game has no seat {command.seat}.")
    if not has_hidden_cards(game) or command.devices <= devices_at(game, command.seat):
        return []
    return [ev.SeatShared(game.hand.number, command.seat, command.devices)]


def note_backup(game: Game) -> list[ev.Event]:
    """Tell the table that a backup with its hidden cards has been downloaded."""
    return [ev.BackupDownloaded(game.hand.number)] if has_hidden_cards(game) else []
