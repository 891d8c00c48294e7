"""Entering, amending and checking in entrants, and having them leave or come back."""

from collections import Counter

from msgspec import UNSET

from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import Amend, CheckInAll, Enter, SetPresence
from meldhall_engine.tournament.draws.redraw import redraw
from meldhall_engine.tournament.entrants import leaving
from meldhall_engine.tournament.entrants.substitutes import check_players_free, players_from_round
from meldhall_engine.tournament.matches.outcome import reseat
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.setup import AWAY, Entrant, Presence
from meldhall_engine.tournament.state import Tournament


def enter(pending: PendingEvents, command: Enter) -> None:
    """Add each entrant. The very players of an entrant who is away bring that entrant back."""
    if command.from_round is not None:
        stage = pending.tournament.stage
        if stage.terms.is_knockout:
            raise Conflict("no_rounds", "In a knockout a latecomer takes a bye, if there is one.")
        stage.check_round(command.from_round)
    for entrant in command.entrants:
        if back := pending.tournament.away_entrant(entrant.players):
            _come_back(pending, back, "present")
            continue
        check_entry(pending.tournament, entrant)
        pending.add(ev.EntrantAdded(entrant))
        if pending.tournament.stages:
            pending.add(ev.PresenceSet(entrant.id, "present"))
            _join_late(pending, entrant.id, command.from_round)
    if pending.tournament.stages:
        redraw(pending)


def check_entry(tournament: Tournament, entrant: Entrant) -> None:
    setup = tournament.setup
    if len(entrant.players) != setup.entrant_size:
        kind = "one player" if setup.entrant_size == 1 else "a partnership of two players"
        other = setup.stages[0].definition.for_partnerships
        advice = f" For fixed partnerships, the format is {other}." if other else ""
        raise Invalid("wrong_players", f"In {setup.stages[0].format} an entrant is {kind}.{advice}")
    if len(set(entrant.players)) < len(entrant.players) and not is_house(entrant.players[0]):
        raise Invalid("wrong_players", "A partnership is two different players.")
    if entrant.id in tournament.entrants:
        raise Conflict("already_entered", Sentence(Who(entrant.id), " has already entered."))
    if len(tournament.entrants) >= (most := setup.stages[0].capacity):
        raise Conflict("full", f"This tournament takes at most {most} entrants.")
    check_players_free(tournament, entrant, entrant.players)
    _check_seed_and_table(tournament, entrant, entrant.seed, entrant.table)


def _check_seed_and_table(
    tournament: Tournament, entrant: Entrant, seed: int | None, table: int | None
) -> None:
    if table and table > (tournament.setup.tables or table):
        raise Conflict("no_such_table", f"The hall has {tournament.setup.tables} tables.")
    for other in tournament.entrants.values() if seed or table else ():
        if other.id != entrant.id and other.stage == entrant.stage:
            if seed and seed == other.seed:
                raise Conflict("seed_taken", f"Another entrant has seed {seed}.")
            if table and table == other.table:
                raise Conflict("table_taken", f"Another entrant keeps table {table}.")


def _join_late(pending: PendingEvents, id_: str, from_round: int | None) -> None:
    tournament, stage = pending.tournament, pending.tournament.stage
    if stage.number > 1 or tournament.ending in ("completed", "ended_early"):
        raise Conflict("entries_closed", "The first stage is over, and entries are closed.")
    sizes = Counter(stage.groups.values())
    pending.add(ev.StageJoined(id_, min(sizes, key=sizes.__getitem__, default=None), from_round))
    if stage.terms.is_knockout:
        _take_a_bye(pending, id_)


def _take_a_bye(pending: PendingEvents, id_: str) -> None:
    """Have a latecomer meet the lowest seed who had a bye and has not sat down since."""
    stage = pending.tournament.stage
    byes = {m.entrants[0]: m for m in pending.tournament.round(stage, 1) if m.is_bye}
    for holder in filter(byes.__contains__, reversed(stage.seeding)):
        sides = {byes[holder].id: tuple(side or (id_,) for side in byes[holder].sides)}
        trial = PendingEvents(pending.tournament, pending.at)
        reseat(trial, sides)
        if not trial.struck():
            reseat(pending, sides)
            return
    raise Conflict("no_room", "No bye is left to take. Undo round 1 to draw the bracket again.")


def amend_seed_or_table(pending: PendingEvents, command: Amend) -> None:
    tournament = pending.tournament
    entrant = tournament.entrant(command.entrant)
    seed = entrant.seed if command.seed is UNSET else command.seed
    table = entrant.table if command.table is UNSET else command.table
    if seed != entrant.seed and tournament.stages:
        raise Conflict("already_started", "The seeds have been drawn. Swap two entrants instead.")
    if (seed, table) != (entrant.seed, entrant.table):
        _check_seed_and_table(tournament, entrant, seed, table)
        pending.add(ev.EntrantAmended(entrant.id, seed, table))
        if tournament.stages:
            # Only a new draw can keep apart two who cannot move about.
            redraw(pending, afresh=bool(table and tournament.anchors.keys() - {entrant.id}))


def set_presence(pending: PendingEvents, command: SetPresence) -> None:
    """Check an entrant in, have them leave now or after a round, or bring them back."""
    before, last = pending.tournament, command.after_round
    entrant, leaves = before.entrant(command.entrant), command.presence in AWAY
    if last is not None:
        if command.after_match or not leaves:
            raise Invalid("wrong_presence", "after_round is for leaving, in place of after_match.")
        if leaving.is_round_unfinished(before, last) and entrant.id in before.stage.seeding:
            _plan_to_leave(pending, entrant, command)
            return
        leaving.check_not_played_since(before, entrant.id, last)
    had_plan = bool(before.stages) and entrant.id in before.stage.leaving
    if had_plan and not leaves:
        check_players_free(before, entrant, players_from_round(before, entrant))
        pending.add(ev.LeavingPlanned(entrant.id, command.presence, None))

    was_away = before.is_away(entrant.id)
    if was_away and not leaves:
        _come_back(pending, entrant, command.presence)
    elif before.presence[entrant.id] != command.presence:
        pending.add(ev.PresenceSet(entrant.id, command.presence))
    if not before.stages or entrant.id not in pending.tournament.stage.seeding:
        return
    if last is not None:
        leaving.forfeit_byes(pending, entrant.id, last)
    if leaves and not was_away:
        leaving.give_up_matches(
            pending, entrant.id, after_match=command.after_match, in_play=command.in_play
        )
    if had_plan or leaves != was_away:
        redraw(pending)


def _plan_to_leave(pending: PendingEvents, entrant: Entrant, command: SetPresence) -> None:
    """Record that an entrant leaves after a later round, and redraw the rounds after it."""
    before = pending.tournament
    plan = ev.LeavingPlanned(entrant.id, command.presence, command.after_round)
    if plan == before.stage.leaving.get(entrant.id):
        return
    if before.is_away(entrant.id):
        _come_back(pending, entrant, "present")
    elif entrant.id in before.stage.leaving:
        check_players_free(before, entrant, players_from_round(before, entrant))
    pending.add(plan)
    redraw(pending)


def _come_back(pending: PendingEvents, entrant: Entrant, presence: Presence) -> None:
    before = pending.tournament
    check_players_free(before, entrant, players_from_round(before, entrant))
    pending.add(ev.PresenceSet(entrant.id, presence))
    if not before.stages:
        return
    if entrant.id not in before.stages[entrant.stage - 1].seeding:
        _join_late(pending, entrant.id, None)
    elif not before.ending:
        leaving.undo_leaving(pending, entrant.id)


def check_in_all(pending: PendingEvents, command: CheckInAll) -> None:
    for id_ in pending.tournament.entrants:
        if pending.tournament.presence[id_] == "expected":
            pending.add(ev.PresenceSet(id_, "present"))
