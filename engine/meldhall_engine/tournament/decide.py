"""From a command to the events that it causes, or a refusal."""

from math import inf

from msgspec.structs import replace

from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict, Invalid, NotFound
from meldhall_engine.results import Result
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament import single_elimination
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
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.real_cards import entered_result, ruled_result
from meldhall_engine.tournament.setup import MAX_KNOCKOUT_ENTRANTS, Entrant, Setup
from meldhall_engine.tournament.state import Match, Tournament

MAX_RECORDS = 200


def decide(tournament: Tournament | None, command: Command) -> list[ev.Event]:
    if isinstance(command, Create):
        return [] if tournament else _create(command.setup)
    if tournament is None:
        raise NotFound("unknown_tournament", "There is no such tournament.")
    draft = Draft(tournament)
    match command:
        case Enter():
            _enter(draft, command.entrant)
        case Start():
            _start(draft)
        case RecordResult():
            _record(draft, command.match, command.result)
        case EnterResult():
            _enter_result(draft, command)
        case AttachRecord():
            _attach(draft, command)
        case ApplyRuling():
            _apply_ruling(draft, command)
        case SetHold():
            _set_hold(draft, command)
    return draft.events


def _create(setup: Setup) -> list[ev.Event]:
    if len(setup.stages) != 1:
        raise Invalid("wrong_stages", "A tournament has one stage.")
    if setup.rules.players != 4:
        raise Invalid("wrong_players", "A knockout is for partnerships, so players must be 4.")
    return [ev.TournamentCreated(setup)]


def _enter(draft: Draft, entrant: Entrant) -> None:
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


def _start(draft: Draft) -> None:
    tournament = draft.tournament
    if tournament.status != "open":
        raise Conflict("already_started", "The tournament has already started.")
    if len(tournament.entrants) < 2:
        raise Conflict("too_few_entrants", "A tournament needs at least two entrants.")
    seeding = sorted(tournament.entrants, key=lambda id_: tournament.entrants[id_].seed or inf)
    pairings = single_elimination.draw(1, seeding)
    draft.add(ev.StageStarted(1, tuple(seeding)))
    draft.add(ev.MatchesDrawn(1, tuple(pairings)))
    draft.call_seated(pairing.id for pairing in pairings)


def _record(draft: Draft, match_id: str, result: Result) -> None:
    match = draft.match(match_id)
    if result.id == match.game and (not match.result or match.result.revision < result.revision):
        draft.add(ev.ResultRecorded(match_id, result))
        draft.follow_result(match_id)


def _real_card_match(draft: Draft, match_id: str) -> Match:
    match = draft.match(match_id)
    if draft.tournament.setup.play != "cards":
        raise Conflict("played_online", "This match is played online. Dispute it to change it.")
    if match.game is None:
        raise Conflict("not_played", "This match is a bye, or has not been called yet.")
    return match


def _enter_result(draft: Draft, command: EnterResult) -> None:
    match = _real_card_match(draft, command.match)
    if match.id in draft.tournament.held_matches():
        raise Conflict("held", "This match waits for a dispute in an earlier one to be settled.")
    result = entered_result(draft.tournament, match, command.scores, command.winner, command.at)
    if _same_outcome(result, match.result):
        return
    draft.add(ev.ResultEntered(match.id, result))
    draft.follow_result(match.id)
    voided = [e.match for e in draft.events if isinstance(e, ev.MatchUnseated) and e.result]
    if voided and not command.confirm:
        raise Conflict(
            "would_void",
            f"This would void the results of {', '.join(voided)}. Send confirm: true to go ahead.",
        )


def _same_outcome(new: Result, old: Result | None) -> bool:
    if old is None or old.void or new.void:
        return new.void == (old is None or old.void)
    return replace(new, revision=old.revision) == old


def _attach(draft: Draft, command: AttachRecord) -> None:
    if len(_real_card_match(draft, command.match).records) >= MAX_RECORDS:
        raise Conflict("full", f"A match takes at most {MAX_RECORDS} hand records.")
    draft.add(ev.RecordAttached(command.match, command.record))


def _apply_ruling(draft: Draft, command: ApplyRuling) -> None:
    seen = draft.tournament.rulings_seen.get(command.dispute, 0)
    if command.game != draft.match(command.match).game or command.number <= seen:
        return
    draft.add(ev.MatchRuled(command.match, command.dispute, command.number, command.ruling))
    match = draft.match(command.match)
    result = ruled_result(draft.tournament, match, command.at)
    if not _same_outcome(result, match.result):
        _record(draft, match.id, result)


def _set_hold(draft: Draft, command: SetHold) -> None:
    last = draft.tournament.holds.get(command.dispute)
    if last is None or last.step < command.step:
        held = draft.tournament.held_matches()
        draft.add(
            ev.HoldSet(command.match, command.game, command.dispute, command.step, command.held)
        )
        draft.call_seated(sorted(held))
