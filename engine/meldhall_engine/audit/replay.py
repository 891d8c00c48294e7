"""Checking a game's log: each command is worked out from its events and decided again."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.game import (
    Accept,
    Cancel,
    Command,
    Create,
    Event,
    Game,
    MakeMove,
    Tick,
    decide,
    evolve,
)
from meldhall_engine.game import events as ev
from meldhall_engine.game.turns import move_of
from meldhall_engine.refusals import Refusal


class Entry(NamedTuple):
    event: Event
    at: int
    actor: str


class BadLog(Refusal):
    """The event with this version, counted from 1, is not what the rules give."""

    def __init__(self, version: int, detail: str) -> None:
        super().__init__("bad_log", detail)
        self.version = version


def replay(log: Sequence[Entry]) -> Game:
    """The game that a log records. Raises `BadLog` at the first event that breaks the rules."""
    game: Game | None = None
    done = 0
    while done < len(log):
        for expected in _redecide(game, log, done):
            if done == len(log):
                raise BadLog(done + 1, f"The log stops where the rules give {_name(expected)}.")
            event, at, _ = log[done]
            done += 1
            if event != expected and not _differs_only_in_secret(event, expected):
                raise BadLog(done, f"The log has {event}, where the rules give {expected}.")
            game = evolve(game, event, at)
    if game is None:
        raise BadLog(1, "The log is empty.")
    return game


def _redecide(game: Game | None, log: Sequence[Entry], start: int) -> list[Event]:
    event = log[start].event
    if game and _is_an_input(game, event):
        return [event]
    try:
        command = _command(game, log, start)
        events = decide(game, command) if command else []
    except Refusal as refusal:
        raise BadLog(start + 1, f"The rules refuse this {_name(event)}: {refusal}") from None
    if not events:
        raise BadLog(start + 1, f"Nothing leads to {_name(event)} here.")
    return events


def _is_an_input(game: Game, event: Event) -> bool:
    """Entropy and outages come from outside the rules, so only their place can be checked."""
    if isinstance(event, ev.EntropyAdded):
        return event.seat == game.to_act
    return isinstance(event, ev.ClockCredited) and bool(game.clock and game.to_act)


def _command(game: Game | None, log: Sequence[Entry], start: int) -> Command | None:
    event, at, actor = log[start]
    if game is None:
        first = log[start + 1].event if start + 1 < len(log) else None
        if isinstance(event, ev.GameCreated) and isinstance(first, ev.SecretCommitted):
            return Create(event.setup, first.secret, "", actor, at)
        return None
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
        case ev.RenegeFound() | ev.HandOpened() | ev.GameEnded():
            return Cancel(actor, at)
    return None


def _differs_only_in_secret(event: Event, expected: Event) -> bool:
    """A fresh secret cannot be predicted. The deal that is made from it is what gets checked."""
    return isinstance(event, ev.SecretCommitted) and replace(event, secret="") == expected


def _name(event: Event) -> str:
    return str(event.__struct_config__.tag)
