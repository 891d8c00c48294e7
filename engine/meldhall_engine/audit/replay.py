"""Checking a game's log: each command is worked out from its events and decided again."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.game import (
    Abandon,
    Accept,
    ApplyRuling,
    CallTime,
    Cancel,
    Command,
    Create,
    Event,
    Game,
    LogRemark,
    MakeMove,
    NoteBackup,
    NoteDevices,
    Restore,
    SetPaused,
    Tick,
    Unveil,
    decide,
    evolve,
)
from meldhall_engine.game import events as ev
from meldhall_engine.game.setup import is_house
from meldhall_engine.game.turns import move_of
from meldhall_engine.refusals import Refusal

_OF_A_DEAL = frozenset({ev.CutDrawn, ev.SecretCommitted, ev.HandStarted})
_INPUTS = frozenset({ev.EntropyAdded, ev.ClockCredited})


class ReplayEntry(NamedTuple):
    """An event in a log; None if it is sealed."""

    event: Event | None
    at: int
    actor: str


class BadLog(Refusal):
    """Raised when the event with this version, counted from 1, is not what the rules give."""

    def __init__(self, version: int, detail: str) -> None:
        super().__init__("bad_log", detail)
        self.version = version


def replay(log: Sequence[ReplayEntry]) -> Game:
    """Rebuild the game from a whole log. Raises `BadLog` at the first event that breaks a rule."""
    game, _ = replay_until_sealed_hand(log, None)
    return game


def replay_until_sealed_hand(log: Sequence[ReplayEntry], last_open: int | None) -> tuple[Game, int]:
    """Replay as far as the deal after hand `last_open`, and say how many events that took."""
    game: Game | None = None
    done = 0
    while done < len(log) or game is None:
        for expected in _redecide(game, log, done):
            if done == len(log):
                raise BadLog(
                    done + 1, f"The log stops where the rules give {_event_tag(expected)}."
                )
            event, at, _ = log[done]
            if type(expected) in _OF_A_DEAL and game and _is_after_hand(expected, last_open):
                if not isinstance(expected, ev.SecretCommitted):
                    return game, done
                event = event or expected
            done += 1
            if event is None:
                raise BadLog(
                    done, f"This {_event_tag(expected)} is sealed, though its hand is open."
                )
            if event != expected and not _differs_only_in_input(event, expected):
                raise BadLog(done, f"The log has {event}, where the rules give {expected}.")
            game = evolve(game, event, at)
    return game, done


def _is_after_hand(event: Event, hand: int | None) -> bool:
    if hand is None:
        return False
    if isinstance(event, ev.CutDrawn):
        return hand == 0
    return isinstance(event, ev.SecretCommitted | ev.HandStarted) and event.hand > hand


def _redecide(game: Game | None, log: Sequence[ReplayEntry], start: int) -> list[Event]:
    """Return the events that the rules give for the command behind the event at `start`."""
    event = log[start].event if log else None
    if event is None:
        raise BadLog(start + 1, "This event is sealed or missing, though its hand is open.")
    if type(event) in _INPUTS and game and _is_an_input(game, log[start : start + 2]):
        return [event]
    try:
        command = _command_behind(game, log, start)
        events = decide(game, command) if command else []
    except Refusal as refusal:
        raise BadLog(start + 1, f"The rules refuse this {_event_tag(event)}: {refusal}") from None
    if not events:
        raise BadLog(start + 1, f"Nothing leads to {_event_tag(event)} here.")
    return events


def _is_an_input(game: Game, entries: Sequence[ReplayEntry]) -> bool:
    """Whether entropy or a credit for an outage comes at a place where one may.

    Entropy and outages come from outside the rules, so only their place can be checked.
    """
    (event, _, actor), *following = entries
    if isinstance(event, ev.EntropyAdded):
        own = event.seat == game.to_act and actor == game.setup.seats[event.seat]
        moves = any(entry.event and move_of(entry.event) for entry in following)
        return own and moves and not is_house(actor) and not game.setup.twin
    return bool(game.clock and game.to_act)


def _command_behind(game: Game | None, log: Sequence[ReplayEntry], start: int) -> Command | None:
    """Work out the command that led to the event at `start`."""
    event, at, actor = log[start]
    first = log[start + 1].event if start + 1 < len(log) else None
    secret = first.secret if isinstance(first, ev.SecretCommitted | ev.DealsShared) else ""
    if game is None or event is None:
        created = isinstance(event, ev.GameCreated) and Create(event.setup, secret, "", actor, at)
        return created or None
    if made := move_of(event):
        seat, move = made
        if actor != game.setup.seats.get(seat):
            raise BadLog(start + 1, f"{actor} does not hold seat {seat}.")
        return MakeMove(seat, game.turn, move, "", actor, at)
    match event:
        case ev.TimedOut():
            return Tick("", at)
        case ev.SeatAccepted():
            return Accept(actor, at)
        case ev.RemarkMade():
            return LogRemark(event, actor, at)
        case ev.GamePaused() | ev.GameUnpaused():
            return SetPaused(isinstance(event, ev.GamePaused), actor, at)
        case ev.TimeCalled():
            return CallTime(actor, at)
        case ev.GameUnveiled():
            return Unveil(actor, at)
        case ev.GameRestored():
            return Restore(event.backup_at, secret, "", actor, at)
        case ev.SeatShared():
            return NoteDevices(event.seat, event.devices, actor, at)
        case ev.BackupDownloaded():
            return NoteBackup(actor, at)
        case ev.RulingApplied():
            return ApplyRuling(event.dispute, event.number, event.ruling, "", actor, at)
        case ev.RenegeFound() | ev.HandVoided() | ev.GameEnded():
            return _abandon_or_cancel(log, start)
    return None


def _abandon_or_cancel(log: Sequence[ReplayEntry], start: int) -> Command:
    """Work out the command that ended a game in mid-hand.

    With no timeout before it, a forfeit is by somebody who left the tournament, or a final.
    """
    _, at, actor = log[start]
    cause = next((e.event for e in log[start:] if not isinstance(e.event, ev.RenegeFound)), None)
    if isinstance(cause, ev.HandVoided) and (cause.forfeited_by or cause.reason == "no_show"):
        return Abandon(cause.forfeited_by, actor, at)
    return Cancel(actor, at)


def _differs_only_in_input(event: Event, expected: Event) -> bool:
    """Whether two events differ only in what a replay cannot reproduce.

    A fresh secret cannot be predicted, and the code that made a log may not have been this.
    """
    if isinstance(event, ev.GameCreated | ev.HandStarted):
        return replace(event, revision=ev.RULES_REVISION) == expected
    if isinstance(event, ev.GameResumed):
        # Meldhall 0.1.0 did not wait.
        return isinstance(expected, ev.GameResumed) and not event.wait_seconds
    return isinstance(event, ev.SecretCommitted) and replace(event, secret="") == expected


def _event_tag(event: Event) -> str:
    return str(event.__struct_config__.tag)
