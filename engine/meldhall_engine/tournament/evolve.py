"""Applying an event to a tournament."""

from typing import Any

from msgspec.structs import replace

from meldhall_engine.steps import Steps
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.pairing import Lineup
from meldhall_engine.tournament.state import Match, Tournament

_steps = Steps[Tournament]()


def evolve(tournament: Tournament | None, event: ev.Event, at: int = 0) -> Tournament:
    """The tournament after `event`. The one passed in is not changed."""
    return _steps[type(event)](tournament, event)


def _with_match(tournament: Tournament, match: str, **changes: Any) -> Tournament:
    changed = replace(tournament.matches[match], **changes)
    return replace(tournament, matches=tournament.matches | {match: changed})


def _send_on(tournament: Tournament, match: str, lineup: Lineup) -> Tournament:
    slot = tournament.matches[match].winner_to
    if slot is None:
        return tournament
    sides = list(tournament.matches[slot.match].sides)
    sides[slot.side] = lineup
    return _with_match(tournament, slot.match, sides=tuple(sides))


@_steps.add
def _created(tournament: None, event: ev.TournamentCreated) -> Tournament:
    return Tournament(event.setup)


@_steps.add
def _entrant_added(tournament: Tournament, event: ev.EntrantAdded) -> Tournament:
    return replace(
        tournament,
        entrants=tournament.entrants | {event.entrant.id: event.entrant},
        entered=tournament.entered.union(event.entrant.players),
    )


@_steps.add
def _stage_started(tournament: Tournament, event: ev.StageStarted) -> Tournament:
    return replace(tournament, status="running", seeding=event.seeding)


@_steps.add
def _matches_drawn(tournament: Tournament, event: ev.MatchesDrawn) -> Tournament:
    drawn = {p.id: Match(p.id, event.stage, p.round, p.sides, p.winner_to) for p in event.pairings}
    return replace(tournament, matches=tournament.matches | drawn)


@_steps.add
def _match_called(tournament: Tournament, event: ev.MatchCalled) -> Tournament:
    calls = tournament.matches[event.match].calls + 1
    return _with_match(
        tournament, event.match, status="ready", table=event.table, game=event.game, calls=calls
    )


@_steps.add
def _result_recorded(tournament: Tournament, event: ev.ResultRecorded) -> Tournament:
    return _with_match(tournament, event.match, result=event.result)


@_steps.add
def _result_entered(tournament: Tournament, event: ev.ResultEntered) -> Tournament:
    return _with_match(
        tournament, event.match, result=event.result, entered=event.result, rulings={}
    )


@_steps.add
def _record_attached(tournament: Tournament, event: ev.RecordAttached) -> Tournament:
    records = (*tournament.matches[event.match].records, event.record)
    return _with_match(tournament, event.match, records=records)


@_steps.add
def _match_ruled(tournament: Tournament, event: ev.MatchRuled) -> Tournament:
    rulings = tournament.matches[event.match].rulings | {event.dispute: event.ruling}
    seen = tournament.rulings_seen | {event.dispute: event.number}
    return replace(_with_match(tournament, event.match, rulings=rulings), rulings_seen=seen)


@_steps.add
def _hold_set(tournament: Tournament, event: ev.HoldSet) -> Tournament:
    return replace(tournament, holds=tournament.holds | {event.dispute: event})


@_steps.add
def _match_decided(tournament: Tournament, event: ev.MatchDecided) -> Tournament:
    winners = tournament.matches[event.match].sides[event.winner]
    tournament = _with_match(tournament, event.match, status="done", winner=event.winner)
    return _send_on(tournament, event.match, winners)


@_steps.add
def _match_reopened(tournament: Tournament, event: ev.MatchReopened) -> Tournament:
    tournament = _with_match(tournament, event.match, status="ready", winner=None)
    return replace(_send_on(tournament, event.match, None), status="running")


@_steps.add
def _match_unseated(tournament: Tournament, event: ev.MatchUnseated) -> Tournament:
    old = tournament.matches[event.match]
    blank = Match(old.id, old.stage, old.round, old.sides, old.winner_to, calls=old.calls)
    return replace(tournament, matches=tournament.matches | {old.id: blank})


@_steps.add
def _finished(tournament: Tournament, event: ev.TournamentFinished) -> Tournament:
    return replace(tournament, status="finished")
