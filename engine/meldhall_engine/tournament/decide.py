"""From a command to the events that it causes, or a refusal."""

from hashlib import sha256
from math import inf

from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict, Invalid, NotFound
from meldhall_engine.results import Result
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament import single_elimination
from meldhall_engine.tournament.commands import Command, Create, Enter, RecordResult, Start
from meldhall_engine.tournament.evolve import evolve
from meldhall_engine.tournament.setup import MAX_KNOCKOUT_ENTRANTS, Entrant, Setup
from meldhall_engine.tournament.state import Match, Tournament


class _Draft:
    """The events decided so far, and the tournament as they leave it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.events: list[ev.Event] = []

    def add(self, event: ev.Event) -> None:
        self.events.append(event)
        self.tournament = evolve(self.tournament, event)

    def match(self, match: str) -> Match:
        return self.tournament.matches[match]


def decide(tournament: Tournament | None, command: Command) -> list[ev.Event]:
    if isinstance(command, Create):
        return [] if tournament else _create(command.setup)
    if tournament is None:
        raise NotFound("unknown_tournament", "There is no such tournament.")
    draft = _Draft(tournament)
    match command:
        case Enter():
            _enter(draft, command.entrant)
        case Start():
            _start(draft)
        case RecordResult():
            _record(draft, command.match, command.result)
    return draft.events


def _create(setup: Setup) -> list[ev.Event]:
    if len(setup.stages) != 1:
        raise Invalid("wrong_stages", "A tournament has one stage.")
    if setup.rules.players != 4:
        raise Invalid("wrong_players", "A knockout is for partnerships, so players must be 4.")
    return [ev.TournamentCreated(setup)]


def _enter(draft: _Draft, entrant: Entrant) -> None:
    tournament = draft.tournament
    if tournament.status != "open":
        raise Conflict("already_started", "The tournament has started, and entries are closed.")
    if len(entrant.players) != 2:
        raise Invalid("wrong_players", "An entrant is a partnership of two players.")
    if len(tournament.entrants) >= MAX_KNOCKOUT_ENTRANTS:
        raise Conflict("full", f"A knockout takes at most {MAX_KNOCKOUT_ENTRANTS} entrants.")
    for player in entrant.players:
        if player in tournament.entered and not is_house(player):
            raise Conflict("already_entered", f"{player} has already entered.")
    if entrant.seed and any(other.seed == entrant.seed for other in tournament.entrants.values()):
        raise Conflict("seed_taken", f"Another entrant has seed {entrant.seed}.")
    draft.add(ev.EntrantAdded(entrant))


def _start(draft: _Draft) -> None:
    tournament = draft.tournament
    if tournament.status != "open":
        raise Conflict("already_started", "The tournament has already started.")
    if len(tournament.entrants) < 2:
        raise Conflict("too_few_entrants", "A tournament needs at least two entrants.")
    seeding = sorted(tournament.entrants, key=lambda id_: tournament.entrants[id_].seed or inf)
    pairings = single_elimination.draw(1, seeding)
    draft.add(ev.StageStarted(1, tuple(seeding)))
    draft.add(ev.MatchesDrawn(1, tuple(pairings)))
    for pairing in pairings:
        _call_if_seated(draft, pairing.id)


def _call_if_seated(draft: _Draft, match_id: str) -> None:
    match = draft.match(match_id)
    if match.status != "waiting" or None in match.sides:
        return
    if match.is_bye:
        _advance(draft, match_id, winner=0 if match.sides[0] else 1)
        return
    busy = {other.table for other in draft.tournament.matches.values() if other.status == "ready"}
    table = min(set(range(1, len(busy) + 2)) - busy)
    # The same call always names the same game, so creating that game twice is harmless.
    name = f"{draft.tournament.setup.id} {match_id} {match.calls}"
    draft.add(ev.MatchCalled(match_id, table, f"g_{sha256(name.encode()).hexdigest()[:20]}"))


def _advance(draft: _Draft, match_id: str, winner: int) -> None:
    draft.add(ev.MatchDecided(match_id, winner))
    if slot := draft.match(match_id).winner_to:
        _call_if_seated(draft, slot.match)
    else:
        draft.add(ev.TournamentFinished())


def _record(draft: _Draft, match_id: str, result: Result) -> None:
    match = draft.match(match_id)
    if result.id != match.game or (match.result and match.result.revision >= result.revision):
        return
    draft.add(ev.ResultRecorded(match_id, result))
    winner = None if result.void else result.winner
    if winner == match.winner:
        return
    if match.status == "done":
        _reopen(draft, match)
    if winner is not None:
        _advance(draft, match_id, winner)


def _reopen(draft: _Draft, match: Match) -> None:
    """Take back a match's outcome, and first every match that its winner went on to."""
    if match.winner_to:
        later = draft.match(match.winner_to.match)
        if later.status == "done":
            _reopen(draft, later)
        if later.game:
            draft.add(ev.MatchUnseated(later.id, later.game))
    draft.add(ev.MatchReopened(match.id))
