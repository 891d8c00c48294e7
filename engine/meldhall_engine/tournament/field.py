"""Who is playing: entries, check-in, leaving and coming back."""

from collections import Counter

from msgspec import UNSET

from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament import leaving
from meldhall_engine.tournament.commands import Amend, CheckInAll, Enter, SetPresence
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.matches import reseat
from meldhall_engine.tournament.redrawing import redraw
from meldhall_engine.tournament.setup import AWAY, Entrant, Presence
from meldhall_engine.tournament.state import Tournament
from meldhall_engine.tournament.substitutes import check_free, players_from


def enter(draft: Draft, command: Enter) -> None:
    """The very players of an entrant who is away bring that entrant back."""
    if command.from_round is not None:
        stage = draft.tournament.stage
        if stage.terms.is_knockout:
            raise Conflict("no_rounds", "In a knockout a latecomer takes a bye, if there is one.")
        stage.check_round(command.from_round)
    for entrant in command.entrants:
        if back := draft.tournament.away_entrant(entrant.players):
            _come_back(draft, back, "present")
            continue
        check_entry(draft.tournament, entrant)
        draft.add(ev.EntrantAdded(entrant))
        if draft.tournament.stages:
            draft.add(ev.PresenceSet(entrant.id, "present"))
            _join_late(draft, entrant.id, command.from_round)
    if draft.tournament.stages:
        redraw(draft)


def check_entry(tournament: Tournament, entrant: Entrant) -> None:
    setup = tournament.setup
    if len(entrant.players) != setup.entrant_size:
        kind = "one player" if setup.entrant_size == 1 else "a partnership of two players"
        raise Invalid("wrong_players", f"In {setup.stages[0].format} an entrant is {kind}.")
    if len(set(entrant.players)) < len(entrant.players) and not is_house(entrant.players[0]):
        raise Invalid("wrong_players", "A partnership is two different players.")
    if entrant.id in tournament.entrants:
        raise Conflict("already_entered", Sentence(Who(entrant.id), " has already entered."))
    if len(tournament.entrants) >= (most := setup.stages[0].capacity):
        raise Conflict("full", f"This tournament takes at most {most} entrants.")
    check_free(tournament, entrant, entrant.players)
    _check_claims(tournament, entrant, entrant.seed, entrant.table)


def _check_claims(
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


def _join_late(draft: Draft, id_: str, from_round: int | None) -> None:
    tournament, stage = draft.tournament, draft.tournament.stage
    if stage.number > 1 or tournament.ending in ("completed", "ended_early"):
        raise Conflict("entries_closed", "The first stage is over, and entries are closed.")
    sizes = Counter(stage.groups.values())
    draft.add(ev.StageJoined(id_, min(sizes, key=sizes.__getitem__, default=None), from_round))
    if stage.terms.is_knockout:
        _take_a_bye(draft, id_)


def _take_a_bye(draft: Draft, id_: str) -> None:
    """The latecomer meets the lowest seed who had a bye and has not sat down since."""
    stage = draft.tournament.stage
    byes = {m.entrants[0]: m for m in draft.tournament.round(stage, 1) if m.is_bye}
    for holder in filter(byes.__contains__, reversed(stage.seeding)):
        sides = {byes[holder].id: tuple(side or (id_,) for side in byes[holder].sides)}
        trial = Draft(draft.tournament, draft.at)
        reseat(trial, sides)
        if not trial.struck():
            reseat(draft, sides)
            return
    raise Conflict("no_room", "No bye is left to take. Undo round 1 to draw the bracket again.")


def amend(draft: Draft, command: Amend) -> None:
    tournament = draft.tournament
    entrant = tournament.entrant(command.entrant)
    seed = entrant.seed if command.seed is UNSET else command.seed
    table = entrant.table if command.table is UNSET else command.table
    if seed != entrant.seed and tournament.stages:
        raise Conflict("already_started", "The seeds have been drawn. Swap two entrants instead.")
    if (seed, table) != (entrant.seed, entrant.table):
        _check_claims(tournament, entrant, seed, table)
        draft.add(ev.EntrantAmended(entrant.id, seed, table))
        if tournament.stages:
            # Only a new draw can keep apart two who cannot move about.
            redraw(draft, afresh=bool(table and tournament.anchors.keys() - {entrant.id}))


def set_presence(draft: Draft, command: SetPresence) -> None:
    before, last = draft.tournament, command.after_round
    entrant, leaves = before.entrant(command.entrant), command.presence in AWAY
    if last is not None:
        if command.after_match or not leaves:
            raise Invalid("wrong_presence", "after_round is for leaving, in place of after_match.")
        if leaving.is_ahead(before, last) and entrant.id in before.stage.seeding:
            _plan_to_leave(draft, entrant, command)
            return
        leaving.check_not_played_since(before, entrant.id, last)
    had_plan = bool(before.stages) and entrant.id in before.stage.leaving
    if had_plan and not leaves:
        check_free(before, entrant, players_from(before, entrant))
        draft.add(ev.LeavingPlanned(entrant.id, command.presence, None))

    was_away = before.is_away(entrant.id)
    if was_away and not leaves:
        _come_back(draft, entrant, command.presence)
    elif before.presence[entrant.id] != command.presence:
        draft.add(ev.PresenceSet(entrant.id, command.presence))
    if not before.stages or entrant.id not in draft.tournament.stage.seeding:
        return
    if last is not None:
        leaving.miss_byes(draft, entrant.id, last)
    if leaves and not was_away:
        leaving.give_up_matches(
            draft, entrant.id, after_match=command.after_match, in_play=command.in_play
        )
    if had_plan or leaves != was_away:
        redraw(draft)


def _plan_to_leave(draft: Draft, entrant: Entrant, command: SetPresence) -> None:
    before = draft.tournament
    plan = ev.LeavingPlanned(entrant.id, command.presence, command.after_round)
    if plan == before.stage.leaving.get(entrant.id):
        return
    if before.is_away(entrant.id):
        _come_back(draft, entrant, "present")
    elif entrant.id in before.stage.leaving:
        check_free(before, entrant, players_from(before, entrant))
    draft.add(plan)
    redraw(draft)


def _come_back(draft: Draft, entrant: Entrant, presence: Presence) -> None:
    before = draft.tournament
    check_free(before, entrant, players_from(before, entrant))
    draft.add(ev.PresenceSet(entrant.id, presence))
    if not before.stages:
        return
    if entrant.id not in before.stages[entrant.stage - 1].seeding:
        _join_late(draft, entrant.id, None)
    elif not before.ending:
        leaving.welcome_back(draft, entrant.id)


def check_in_all(draft: Draft, command: CheckInAll) -> None:
    for id_ in draft.tournament.entrants:
        if draft.tournament.presence[id_] == "expected":
            draft.add(ev.PresenceSet(id_, "present"))
