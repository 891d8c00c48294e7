"""Applying an event to a tournament."""

from collections.abc import Callable, Container
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec.structs import asdict, replace
from rpds import HashTrieMap, HashTrieSet

from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.ledger import Ledger, LedgerEntry, PlayedScore
from meldhall_engine.tournament.pairing import Lineup
from meldhall_engine.tournament.setup import AWAY, Entrant, with_substitute
from meldhall_engine.tournament.state import (
    Adjustment,
    Leg,
    Match,
    SetAsideGame,
    StageState,
    Substitution,
    Tournament,
)

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Steps(dict[type, Callable[..., Tournament]]):
    """A table from an event's type to the function that applies it."""

    def add(self, function: _Function) -> _Function:
        """Register a function for the type, or types, of its `event` parameter."""
        hint = get_type_hints(function)["event"]
        self.update(dict.fromkeys(get_args(hint) or (hint,), function))
        return function


_steps = _Steps()
_UNREPORTED: dict[str, Any] = {"report": None, "displaced": None, "offers": ()}


def evolve(tournament: Tournament | None, event: ev.Event, at: int = 0) -> Tournament:
    """Return the tournament after `event`, which happened at `at`. The one given is unchanged."""
    return _steps[type(event)](tournament, event, at)


def _without(mapping: dict[str, Any], key: str) -> dict[str, Any]:
    """Return the mapping without this key, leaving the original unchanged."""
    if key in mapping:
        mapping = mapping.copy()
        del mapping[key]
    return mapping


def _with_entrant(t: Tournament, entrant: Entrant) -> Tournament:
    anchors = _without(t.anchors, entrant.id)
    return replace(
        t,
        entrants=t.entrants | {entrant.id: entrant},
        presence=t.presence.insert(entrant.id, t.presence.get(entrant.id, "expected")),
        entered=t.entered.update(entrant.players),
        anchors=anchors | {entrant.id: entrant.table} if entrant.table else anchors,
    )


def _with_present_players(t: Tournament) -> Tournament:
    """Set each entrant's `players` to those of the round that has started."""
    for id_ in t.substitutions:
        if (players := t.players_of((id_,))) != t.entrants[id_].players:
            t = replace(t, entrants=t.entrants | {id_: replace(t.entrants[id_], players=players)})
    return t


def _with_stage(t: Tournament, **changes: Any) -> Tournament:
    return replace(t, stages=(*t.stages[:-1], replace(t.stage, **changes)))


def _can_be_called(t: Tournament, match: Match) -> bool:
    begun = match.round <= t.stage_of(match).started
    return begun and match.status == "waiting" and None not in match.sides


def _with_match(t: Tournament, id_: str, *, firm: bool = True, **changes: Any) -> Tournament:
    """Change a match, and keep its version, the queue and the tables in step.

    A change is `firm` unless it is only a hand on a table's sheet.
    """
    old = t.matches[id_]
    new = replace(old, **changes)
    if (new.sides, new.legs, new.forfeited_by) != (old.sides, old.legs, old.forfeited_by):
        t = replace(t, version=t.version + 1)
        new = replace(new, version=t.version, firm_version=t.version if firm else old.firm_version)
    if new.time_called and new.status == "waiting" and not new.legs:
        new = replace(new, time_called=False)
    tables, seated, deadlines = t.tables, t.seated, t.deadlines
    if old.status == "ready" != new.status:
        tables, deadlines = tables.remove(old.table or 0), _without(deadlines, id_)
        for entrant in old.entrants:
            seated = seated.remove(entrant)
    elif new.status == "ready" != old.status:
        tables = tables.insert(new.table or 0, id_)
        seated = seated.update(dict.fromkeys(new.entrants, id_))
    queue = t.queue | {id_: None} if _can_be_called(t, new) else _without(t.queue, id_)
    matches = t.matches.insert(id_, new)
    return replace(
        t, matches=matches, tables=tables, seated=seated, deadlines=deadlines, queue=queue
    )


def _with_leg(
    t: Tournament, match: str, game: str, *, firm: bool = True, **changes: Any
) -> Tournament:
    legs = (replace(leg, **changes) if leg.id == game else leg for leg in t.matches[match].legs)
    return _with_match(t, match, firm=firm, legs=tuple(legs))


def _leg(t: Tournament, match: str, game: str) -> Leg:
    """Return a game of a match, which must exist."""
    leg = t.leg(match, game)
    assert leg is not None
    return leg


def _clear_staying(t: Tournament, matches: Container[str]) -> Tournament:
    """Forget that any leaver was staying on for one of these matches."""
    if not t.staying:
        return t
    return replace(t, staying={e: match for e, match in t.staying.items() if match not in matches})


def _advance_sides(t: Tournament, match: Match, winners: Lineup, losers: Lineup) -> Tournament:
    """Put a knockout match's winners and losers into the matches that they go on to."""
    for slot, lineup in ((match.winner_to, winners), (match.loser_to, losers)):
        if slot:
            sides = list(t.matches[slot.match].sides)
            sides[slot.side] = lineup
            t = _with_match(t, slot.match, sides=tuple(sides), table=None)
            t = _clear_staying(t, [slot.match])
    return t


def _drop_rounds(t: Tournament, keep: int) -> Tournament:
    matches = t.matches
    for ids in t.stage.rounds[keep:]:
        for id_ in ids:
            matches = matches.remove(id_)
    return _with_stage(replace(t, matches=matches), rounds=t.stage.rounds[:keep])


@_steps.add
def _on_tournament_created(t: None, event: ev.TournamentCreated, at: int) -> Tournament:
    return Tournament(event.setup, began_at=at)


@_steps.add
def _on_terms_changed(t: Tournament, event: ev.TermsChanged, at: int) -> Tournament:
    t = replace(t, setup=event.setup, times_redated=t.times_redated + ("date" in event.changed))
    if not t.stages or (terms := event.setup.stages[t.stage.number - 1]) == t.stage.terms:
        return t
    return _with_stage(t, terms=terms, planned=t.stage.planned and terms.rounds)


@_steps.add
def _on_entrant_removed(t: Tournament, event: ev.EntrantRemoved, at: int) -> Tournament:
    id_ = event.entrant
    by_entrant = ("entrants", "anchors", "starters", "substitutions", "staying")
    t = replace(
        t,
        **{name: _without(getattr(t, name), id_) for name in by_entrant},
        presence=t.presence.remove(id_),
        removed=t.removed | {id_: t.entrants[id_]},
    )
    t = replace(t, entered=HashTrieSet(p for each in t.entrants for p in t.everyone_in(each)))
    if not t.stages:
        return t
    in_stage = ("groups", "arriving", "leaving", "moved")
    return _with_stage(
        t,
        **{name: _without(getattr(t.stage, name), id_) for name in in_stage},
        seeding=tuple(each for each in t.stage.seeding if each != id_),
    )


@_steps.add
def _on_role_set(t: Tournament, event: ev.RoleSet, at: int) -> Tournament:
    return replace(t, setup=t.setup.with_role(event.volunteer, event.role))


@_steps.add
def _on_entrant_added(t: Tournament, event: ev.EntrantAdded, at: int) -> Tournament:
    return _with_entrant(t, event.entrant)


@_steps.add
def _on_entrant_amended(t: Tournament, event: ev.EntrantAmended, at: int) -> Tournament:
    return _with_entrant(t, replace(t.entrants[event.entrant], seed=event.seed, table=event.table))


@_steps.add
def _on_presence_set(t: Tournament, event: ev.PresenceSet, at: int) -> Tournament:
    if t.stages and event.presence in AWAY:
        t = _with_stage(t, leaving=_without(t.stage.leaving, event.entrant))
    staying = t.staying
    if event.presence in AWAY and event.entrant in t.seated:
        # Whoever has left and is still at this table is there until its match is over.
        match = t.matches[t.seated[event.entrant]]
        stayers = (id_ for id_ in match.entrants if t.is_away(id_) and id_ not in match.given_up_by)
        staying = staying | dict.fromkeys(stayers, match.id)
    presence = t.presence.insert(event.entrant, event.presence)
    return replace(t, presence=presence, staying=_without(staying, event.entrant))


@_steps.add
def _on_leaving_planned(t: Tournament, event: ev.LeavingPlanned, at: int) -> Tournament:
    plan = {} if event.after_round is None else {event.entrant: event}
    return _with_stage(t, leaving=_without(t.stage.leaving, event.entrant) | plan)


@_steps.add
def _on_player_substituted(t: Tournament, event: ev.PlayerSubstituted, at: int) -> Tournament:
    id_, leaving, joining, first = event.entrant, event.leaving, event.joining, event.from_round
    for match in t.matches_in(t.stage) if first else ():
        if first and match.round >= first and id_ in match.entrants:
            called = {
                side: with_substitute(had, leaving, joining) if id_ in (side or ()) else had
                for side, had in match.called.items()
            }
            t = _with_match(t, match.id, called=called)
    change = Substitution(leaving, joining, (t.stage.number, first) if first else None)
    t = replace(
        t,
        starters={id_: t.entrants[id_].players} | t.starters,
        substitutions=t.substitutions | {id_: (*t.substitutions.get(id_, ()), change)},
        entered=t.entered.insert(joining),
    )
    return _with_present_players(t)


@_steps.add
def _on_players_corrected(t: Tournament, event: ev.PlayersCorrected, at: int) -> Tournament:
    return _with_leg(t, event.match, event.game, players=event.players, result=event.result)


@_steps.add
def _on_stage_started(t: Tournament, event: ev.StageStarted, at: int) -> Tournament:
    for entrant in event.formed:
        t = _with_entrant(t, entrant)
    terms = t.setup.stages[event.stage - 1]
    fed_by = frozenset(event.qualified)
    stage = StageState(
        event.stage, terms, event.seeding, event.length, event.groups, fed_by, flights=event.flights
    )
    return replace(t, stages=(*t.stages, stage), began_at=t.began_at if t.stages else at)


@_steps.add
def _on_stage_joined(t: Tournament, event: ev.StageJoined, at: int) -> Tournament:
    groups = t.stage.groups | ({event.entrant: event.group} if event.group else {})
    arriving = t.stage.arriving | ({event.entrant: event.from_round} if event.from_round else {})
    seeding = (*t.stage.seeding, event.entrant)
    return _with_stage(t, seeding=seeding, groups=groups, arriving=arriving)


@_steps.add
def _on_stage_finished(t: Tournament, event: ev.StageFinished, at: int) -> Tournament:
    away = frozenset(filter(t.is_away, t.stage.seeding))
    return _with_stage(t, frozen=event.standings, away=away)


@_steps.add
def _on_stage_rescored(t: Tournament, event: ev.StageRescored, at: int) -> Tournament:
    stages = list(t.stages)
    stages[event.stage - 1] = replace(
        stages[event.stage - 1], frozen=event.standings, standings_revision=ev.STANDINGS_REVISION
    )
    return replace(t, stages=tuple(stages))


@_steps.add
def _on_tie_broken(t: Tournament, event: ev.TieBroken, at: int) -> Tournament:
    return _with_stage(t, ties_broken=(*t.stage.ties_broken, event))


@_steps.add
def _on_stage_undone(t: Tournament, event: ev.StageUndone, at: int) -> Tournament:
    t = replace(_drop_rounds(t, 0), stages=t.stages[:-1])
    if not t.stages:
        return replace(t, paused_at=None)
    kept = {id_: entrant for id_, entrant in t.entrants.items() if entrant.stage < event.stage}
    t = replace(
        _with_stage(t, frozen=None, away=frozenset(), ties_broken=()),
        starters={id_: each for id_, each in t.starters.items() if id_ in kept},
        substitutions={id_: each for id_, each in t.substitutions.items() if id_ in kept},
        entrants=kept,
        presence=HashTrieMap({id_: t.presence[id_] for id_ in kept}),
        anchors={id_: table for id_, table in t.anchors.items() if id_ in kept},
    )
    return _with_present_players(t)


@_steps.add
def _on_matches_drawn(t: Tournament, event: ev.MatchesDrawn, at: int) -> Tournament:
    rounds: dict[int, list[str]] = {}
    for pairing in event.pairings:
        rounds.setdefault(pairing.round, []).append(pairing.id)
    t = replace(t, version=t.version + 1)
    drawn = {
        p.id: Match(**asdict(p), stage=event.stage, version=t.version, firm_version=t.version)
        for p in event.pairings
    }
    added = (tuple(rounds[number]) for number in sorted(rounds))
    return _with_stage(
        replace(t, matches=t.matches.update(drawn)), rounds=(*t.stage.rounds, *added)
    )


@_steps.add
def _on_draw_dropped(t: Tournament, event: ev.DrawDropped, at: int) -> Tournament:
    return _drop_rounds(t, t.stage.started)


@_steps.add
def _on_seats_changed(t: Tournament, event: ev.SeatsChanged, at: int) -> Tournament:
    so_far = t.stage.moved
    moved = {id_: frozenset((*so_far.get(id_, ()), *each)) for id_, each in event.moved.items()}
    return _with_stage(t, moved=so_far | moved)


@_steps.add
def _on_round_started(t: Tournament, event: ev.RoundStarted, at: int) -> Tournament:
    begun = t.stage.rounds[t.stage.started : event.round]
    t = _with_present_players(_with_stage(t, started=event.round))
    due = (id_ for ids in begun for id_ in ids if _can_be_called(t, t.matches[id_]))
    return replace(t, queue=t.queue | dict.fromkeys(due))


@_steps.add
def _on_round_undone(t: Tournament, event: ev.RoundUndone, at: int) -> Tournament:
    queue = dict.fromkeys(id_ for id_ in t.queue if t.matches[id_].round < event.round)
    if event.keeps_substitutes:
        kept = {
            id_: tuple(
                replace(each, start=None) if each.start and each.start <= t.position else each
                for each in changes
            )
            for id_, changes in t.substitutions.items()
        }
        t = replace(t, substitutions=kept)
    t = replace(t, queue=queue, clock_held=False)
    undone = {id_ for ids in t.stage.rounds[event.round - 1 :] for id_ in ids}
    # Seated again, these matches are for whoever has the chairs then.
    unseated = {id_: replace(t.matches[id_], called={}) for id_ in undone if t.matches[id_].called}
    t = _clear_staying(replace(t, matches=t.matches.update(unseated)), undone)
    return _with_present_players(_with_stage(t, started=event.round - 1))


@_steps.add
def _on_match_called(t: Tournament, event: ev.MatchCalled, at: int) -> Tournament:
    afresh: dict[str, Any] = {"time_called": False, "given_up_by": ()}
    t = _with_match(t, event.match, status="ready", table=event.table, **afresh)
    if event.deadline is None:
        return t
    since = (t.credited_until if t.deadlines else {}) | {event.match: at}
    return replace(t, deadlines=t.deadlines | {event.match: event.deadline}, credited_until=since)


@_steps.add
def _on_game_called(t: Tournament, event: ev.GameCalled, at: int) -> Tournament:
    match = t.matches[event.match]
    legs = (*match.legs, Leg(event.game, event.players))
    t = _with_match(
        t, match.id, legs=legs, called=dict(zip(match.sides, event.players, strict=True))
    )
    return replace(t, games_called=t.games_called + 1)


@_steps.add
def _on_game_struck(t: Tournament, event: ev.GameStruck, at: int) -> Tournament:
    legs = (leg for leg in t.matches[event.match].legs if leg.id != event.game)
    return _with_match(t, event.match, legs=tuple(legs))


@_steps.add
def _on_game_set_aside(t: Tournament, event: ev.GameSetAside, at: int) -> Tournament:
    match, leg = t.matches[event.match], _leg(t, event.match, event.game)
    qualifiers = t.stage_of(match).fed_by
    kept = SetAsideGame(leg, match, t.games_feeding(match), qualifiers, event.dispute, event.number)
    return replace(t, set_aside=t.set_aside | {match.id: (*t.set_aside.get(match.id, ()), kept)})


@_steps.add
def _on_game_restored(t: Tournament, event: ev.GameRestored, at: int) -> Tournament:
    match, aside = t.matches[event.match], t.set_aside[event.match]
    kept = next(each for each in aside if each.leg.id == event.game)
    rest = tuple(each for each in aside if each is not kept)
    t = replace(t, set_aside=t.set_aside | {match.id: rest})
    legs = (*match.legs, replace(kept.leg, result=event.result))
    t = _with_match(t, match.id, legs=legs, called=kept.match.called)
    if match.status != "waiting":
        return t
    return _with_match(t, match.id, table=kept.match.table, time_called=kept.match.time_called)


@_steps.add
def _on_time_called(t: Tournament, event: ev.TimeCalled, at: int) -> Tournament:
    t = _with_match(t, event.match, time_called=True)
    return replace(t, deadlines=_without(t.deadlines, event.match))


@_steps.add
def _on_time_credited(t: Tournament, event: ev.TimeCredited, at: int) -> Tournament:
    moved = {match: t.deadlines[match] + more for match, more in event.milliseconds.items()}
    since = t.credited_until | dict.fromkeys(moved, event.until)
    return replace(t, deadlines=t.deadlines | moved, credited_until=since)


@_steps.add
def _on_result_reported(t: Tournament, event: ev.ResultReported, at: int) -> Tournament:
    leg, new = _leg(t, event.match, event.game), event.report
    old = leg.final_report
    displaced = (old if old and old.side != new.side else leg.displaced) if new.final else None
    firm = new.final or old is not None
    return _with_leg(t, event.match, event.game, firm=firm, report=new, displaced=displaced)


@_steps.add
def _on_offers_set(t: Tournament, event: ev.OffersSet, at: int) -> Tournament:
    return _with_leg(t, event.match, event.game, offers=event.offers)


@_steps.add
def _on_result_recorded(t: Tournament, event: ev.ResultRecorded, at: int) -> Tournament:
    return _with_leg(t, event.match, event.result.id, result=event.result, **_UNREPORTED)


@_steps.add
def _on_result_entered(t: Tournament, event: ev.ResultEntered, at: int) -> Tournament:
    result = event.result
    ledger = _leg(t, event.match, result.id).ledger if event.figure else Ledger()
    entry = LedgerEntry(event.figure or PlayedScore(result.scores, result.winner), event.hands)
    ledger = replace(ledger.with_entry(event.entry, entry), current=event.current)
    return _with_leg(t, event.match, result.id, result=result, ledger=ledger, **_UNREPORTED)


@_steps.add
def _on_record_attached(t: Tournament, event: ev.RecordAttached, at: int) -> Tournament:
    records = (*t.records.get(event.game, ()), event.record)
    return replace(t, records=t.records.insert(event.game, records))


@_steps.add
def _on_match_ruled(t: Tournament, event: ev.MatchRuled, at: int) -> Tournament:
    ledger = _leg(t, event.match, event.game).ledger
    ledger = ledger.with_ruling(event.dispute, event.ruling, event.entry, event.record)
    t = _with_leg(t, event.match, event.game, ledger=replace(ledger, current=event.current))
    return replace(t, rulings_seen=t.rulings_seen | {event.dispute: event.number})


@_steps.add
def _on_hold_set(t: Tournament, event: ev.HoldSet, at: int) -> Tournament:
    return replace(t, holds=t.holds | {event.dispute: event})


@_steps.add
def _on_match_forfeited(t: Tournament, event: ev.MatchForfeited, at: int) -> Tournament:
    return _with_match(t, event.match, forfeited_by=event.absent)


@_steps.add
def _on_match_given_up(t: Tournament, event: ev.MatchGivenUp, at: int) -> Tournament:
    return _with_match(t, event.match, given_up_by=event.entrants)


@_steps.add
def _on_match_decided(t: Tournament, event: ev.MatchDecided, at: int) -> Tournament:
    match = t.matches[event.match]
    called = match.called
    if not match.legs:
        called = dict(zip(match.sides, t.lineups(match), strict=True)) | called
    t = _with_match(
        t, match.id, status="done", winner=event.winner, loser=event.loser, called=called
    )
    going_on = (() if side is None else match.sides[side] for side in (event.winner, event.loser))
    return _advance_sides(_clear_staying(t, [match.id]), match, *going_on)


@_steps.add
def _on_match_reopened(t: Tournament, event: ev.MatchReopened, at: int) -> Tournament:
    t = _with_match(t, event.match, status="waiting", winner=None, loser=None)
    return _advance_sides(t, t.matches[event.match], None, None)


@_steps.add
def _on_match_reseated(t: Tournament, event: ev.MatchReseated, at: int) -> Tournament:
    return _with_match(t, event.match, sides=event.sides)


@_steps.add
def _on_adjustment_made(t: Tournament, event: ev.AdjustmentMade, at: int) -> Tournament:
    made = Adjustment(**asdict(event), players=t.first_players(event.entrant))
    return replace(t, adjustments=t.adjustments | {made.id: made})


@_steps.add
def _on_adjustment_taken_back(t: Tournament, event: ev.AdjustmentTakenBack, at: int) -> Tournament:
    gone = replace(t.adjustments[event.id], taken_back=True)
    return replace(t, adjustments=t.adjustments | {gone.id: gone})


@_steps.add
def _on_tournament_paused(t: Tournament, event: ev.TournamentPaused, at: int) -> Tournament:
    return replace(t, paused_at=at, clock_held=event.for_clock)


@_steps.add
def _on_tournament_resumed(t: Tournament, event: ev.TournamentResumed, at: int) -> Tournament:
    lost = at - (at if t.paused_at is None else t.paused_at)
    deadlines = {match: end + lost for match, end in t.deadlines.items()}
    since = dict.fromkeys(deadlines, at)
    return replace(t, paused_at=None, clock_held=False, deadlines=deadlines, credited_until=since)


@_steps.add
def _on_tournament_finished(t: Tournament, event: ev.TournamentFinished, at: int) -> Tournament:
    t = _with_stage(t, counted_rounds=event.after_round, standings_revision=event.revision)
    return replace(t, ending=event.ending, paused_at=None, clock_held=False, staying={})


@_steps.add
def _on_tournament_reopened(t: Tournament, event: ev.TournamentReopened, at: int) -> Tournament:
    t = _with_stage(t, counted_rounds=None, standings_revision=ev.STANDINGS_REVISION)
    return replace(t, ending=None)
