"""Who is playing: entries, check-in, withdrawals and substitutes."""

from collections import Counter

from msgspec import UNSET

from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import Amend, CheckInAll, Enter, SetPresence, Substitute
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.matches import reopen, reseat, settle, strike
from meldhall_engine.tournament.rounds import redraw
from meldhall_engine.tournament.setup import Entrant
from meldhall_engine.tournament.state import Tournament


def enter(draft: Draft, command: Enter) -> None:
    for entrant in command.entrants:
        check_entry(draft.tournament, entrant)
        draft.add(ev.EntrantAdded(entrant))
        if draft.tournament.stages:
            draft.add(ev.PresenceSet(entrant.id, "present"))
            _join_late(draft, entrant.id)
    if draft.tournament.stages and not draft.tournament.stage.terms.is_knockout:
        redraw(draft)


def check_entry(tournament: Tournament, entrant: Entrant) -> None:
    setup = tournament.setup
    if len(entrant.players) != setup.entrant_size:
        kind = "one player" if setup.entrant_size == 1 else "a partnership of two players"
        raise Invalid("wrong_players", f"In {setup.stages[0].format} an entrant is {kind}.")
    if len(set(entrant.players)) < len(entrant.players) and not is_house(entrant.players[0]):
        raise Invalid("wrong_players", "A partnership is two different players.")
    if entrant.id in tournament.entrants:
        raise Conflict("already_entered", f"{entrant.id} has already entered.")
    if len(tournament.entrants) >= (most := setup.stages[0].capacity):
        raise Conflict("full", f"This tournament takes at most {most} entrants.")
    _check_free(tournament, entrant, entrant.players)
    _check_claims(tournament, entrant, entrant.seed, entrant.table)


def _check_free(tournament: Tournament, entrant: Entrant, players: tuple[str, ...]) -> None:
    known = {player for player in players if player in tournament.entered and not is_house(player)}
    for other in tournament.entrants.values() if known else ():
        playing = other.id in tournament.seated or not tournament.is_away(other.id)
        if playing and other.stage == entrant.stage and other.id != entrant.id:
            for player in known.intersection(other.players):
                raise Conflict("already_entered", f"{player} has already entered.")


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


def _join_late(draft: Draft, id_: str) -> None:
    tournament, stage = draft.tournament, draft.tournament.stage
    if stage.number > 1 or tournament.ending in ("completed", "ended_early"):
        raise Conflict("entries_closed", "The first stage is over, and entries are closed.")
    sizes = Counter(stage.groups.values())
    draft.add(ev.StageJoined(id_, min(sizes, key=sizes.__getitem__, default=None)))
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
        if tournament.stages and not tournament.stage.terms.is_knockout:
            redraw(draft)


def set_presence(draft: Draft, command: SetPresence) -> None:
    before = draft.tournament
    entrant = before.entrant(command.entrant)
    if before.presence[entrant.id] == command.presence:
        return
    draft.add(ev.PresenceSet(entrant.id, command.presence))
    leaves = draft.tournament.is_away(entrant.id)
    if leaves == before.is_away(entrant.id):
        return
    if not leaves:
        _check_free(before, entrant, entrant.players)
    if not before.stages:
        return
    stage = before.stage
    late = not leaves and entrant.id not in before.stages[entrant.stage - 1].seeding
    if late:
        _join_late(draft, entrant.id)
    elif entrant.id not in stage.seeding:
        return
    if leaves:
        _give_up_matches(draft, entrant.id, command.after_match)
    if stage.terms.format == "rotation" or (late and stage.terms.format == "round_robin"):
        redraw(draft)


def check_in_all(draft: Draft, command: CheckInAll) -> None:
    for id_ in draft.tournament.entrants:
        if draft.tournament.presence[id_] == "expected":
            draft.add(ev.PresenceSet(id_, "present"))


def _give_up_matches(draft: Draft, id_: str, after_match: bool) -> None:
    tournament = draft.tournament
    if id_ in tournament.seated and not after_match:
        reopen(draft, tournament.seated[id_])
    for waiting in draft.tournament.queue:
        if id_ in draft.match(waiting).entrants:
            settle(draft, waiting)


def substitute(draft: Draft, command: Substitute) -> None:
    """Finished games keep their players. One that is being played starts again."""
    tournament = draft.tournament
    entrant = tournament.entrant(command.entrant)
    if command.leaving not in entrant.players:
        raise Conflict("not_in_entrant", f"{command.leaving} does not play for this entrant.")
    if command.joining in entrant.players and not is_house(command.joining):
        raise Conflict("already_entered", f"{command.joining} already plays for this entrant.")
    _check_free(tournament, entrant, (command.joining,))
    draft.add(ev.PlayerSubstituted(entrant.id, command.leaving, command.joining))
    if id_ := tournament.seated.get(entrant.id):
        # A game that has been reported was played by those named.
        legs = draft.match(id_).unfinished
        strike(draft, id_, [leg for leg in legs if not (leg.report and leg.report.final)])
        settle(draft, id_)
