"""Starting a stage: who plays in it, and in what order they are seeded."""

from collections import deque
from hashlib import sha256

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.sentences import Sentence, Who, joined
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import BreakTie, Start
from meldhall_engine.tournament.formats.seeding import deal_into_groups, keep_groups_apart
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.ranking.qualifying import Qualifiers, Tie, qualifiers_of
from meldhall_engine.tournament.ranking.standings import stage_standings
from meldhall_engine.tournament.setup import Entrant, Stage
from meldhall_engine.tournament.state import Tournament


def start_first_stage(pending: PendingEvents, command: Start) -> None:
    setup = pending.tournament.setup
    for id_ in pending.tournament.entrants:
        if setup.check_in and pending.tournament.presence[id_] == "expected":
            pending.add(ev.PresenceSet(id_, "no_show"))
    tournament, terms = pending.tournament, setup.stages[0]
    field = [e for e in tournament.entrants.values() if not tournament.is_away(e.id)]
    if len(field) < (fewest := setup.fewest(terms) * terms.groups):
        here = "have checked in" if setup.check_in else "are here"
        raise Conflict("too_few_entrants", f"It takes {fewest} entrants, and {len(field)} {here}.")
    if setup.seeding == "rating":
        field.sort(key=lambda entrant: -command.ratings.get(entrant.id, 0))
    elif setup.seeding == "draw":
        field.sort(key=lambda entrant: _lot(command.lots, entrant.id))
    started = _stage_started(tournament, [_with_hand_seeds(field)])
    pending.add(replace(started, lots=command.lots) if setup.seeding == "draw" else started)


def _with_hand_seeds(field: list[Entrant]) -> list[str]:
    """Order the field so that an entrant with a seed gets that place, or the nearest."""
    seeded = deque(sorted((e for e in field if e.seed), key=lambda entrant: entrant.seed or 0))
    others = deque(entrant for entrant in field if not entrant.seed)
    return [
        (seeded if seeded and (not others or (seeded[0].seed or 0) <= place) else others)
        .popleft()
        .id
        for place in range(1, len(field) + 1)
    ]


def _stage_started(tournament: Tournament, fields: list[list[str]]) -> ev.StageStarted:
    """Start the next stage with these entrants, by flight and then by seed."""
    seeding = [entrant for field in fields for entrant in field]
    setup, number = tournament.setup, len(tournament.stages) + 1
    terms = setup.stages[number - 1]
    length = None
    if usual_rounds := terms.definition.usual_rounds:
        length = terms.rounds or usual_rounds(max(map(len, fields)), setup.rules.players)
    groups = deal_into_groups(seeding, terms.groups) if terms.groups > 1 else {}
    return ev.StageStarted(number, tuple(seeding), length, groups)


def can_start_next_stage(tournament: Tournament) -> bool:
    following = _next_stage(tournament)
    qualified = tournament.active()[: tournament.stage.terms.places_in(following)[0]]
    return len(_regrouped_entrants(tournament, qualified) or qualified) >= tournament.setup.fewest(
        following
    )


def unbroken_ties(tournament: Tournament) -> list[Tie]:
    """List the ties that the director must settle before the next stage can be seated."""
    if tournament.status != "running" or tournament.queue or tournament.tables:
        return []
    stage = tournament.stage
    if stage.started < stage.length or stage.number == len(tournament.setup.stages):
        return []
    return _qualifiers(tournament, stage_standings(tournament, stage))[-1].ties


def _qualifiers(tournament: Tournament, table: list[ev.Standing]) -> list[Qualifiers]:
    """Fill the next stage's flights from the top, as far as the first with a tie to break."""
    stage = tournament.stage
    choices = [(each.level, each.chosen) for each in stage.ties_broken]
    cuts: list[Qualifiers] = []
    for flight, _ in enumerate(stage.terms.places_in(_next_stage(tournament)), 1):
        taken = {id_ for cut in cuts for id_ in cut.sure}
        cuts.append(qualifiers_of(tournament, stage, table, flight, taken).settled_by(choices))
        if cuts[-1].ties:
            break
    return cuts


def break_tie(pending: PendingEvents, command: BreakTie) -> None:
    waiting = unbroken_ties(pending.tournament)
    if not waiting:
        raise Conflict("no_tie", "Nobody is level for a place in the next stage.")
    if command.lots:
        while waiting:
            for tie in waiting:
                drawn = sorted(tie.entrants, key=lambda id_: _lot(command.lots, id_))
                pending.add(ev.TieBroken(tie.entrants, tuple(drawn[: tie.places]), command.lots))
            waiting = unbroken_ties(pending.tournament)
        return
    level = {id_ for tie in waiting for id_ in tie.entrants}
    if not command.chosen or not level.issuperset(command.chosen):
        raise Invalid("wrong_choice", "Choose among those who are level, or draw lots.")
    for tie in waiting:
        if chosen := tuple(id_ for id_ in tie.entrants if id_ in command.chosen):
            if len(chosen) != tie.places:
                tied = joined(", ", map(Who, tie.entrants))
                raise Invalid("wrong_choice", Sentence(f"Choose {tie.places} of ", tied, "."))
            pending.add(ev.TieBroken(tie.entrants, chosen))


def _lot(secret: str, entrant: str) -> bytes:
    """Return an entrant's sort key in a draw of lots."""
    return sha256(f"{secret} {entrant}".encode()).digest()


def start_next_stage(pending: PendingEvents) -> None:
    tournament, stage = pending.tournament, pending.tournament.stage
    table = stage_standings(tournament, stage)
    following = _next_stage(tournament)
    fields: list[list[str]] = []
    qualified: list[str] = []
    formed: list[Entrant] = []
    flights: dict[str, int] = {}
    for flight, cut in enumerate(_qualifiers(tournament, table), 1):
        ids = [id_ for id_ in cut.order if id_ in cut.sure]
        if stage.groups and following.is_knockout:
            ids = keep_groups_apart(ids, stage.groups, cut.places)
        new = _regrouped_entrants(tournament, ids, len(formed) + 1)
        fields.append([entrant.id for entrant in new] or ids)
        qualified += ids
        formed += new
        flights |= dict.fromkeys([*ids, *fields[-1]] if following.flights else (), flight)
    started = _stage_started(tournament, fields)
    pending.add(ev.StageFinished(stage.number, tuple(table)))
    pending.add(replace(started, qualified=tuple(qualified), formed=tuple(formed), flights=flights))


def _next_stage(tournament: Tournament) -> Stage:
    return tournament.setup.stages[tournament.stage.number]


def _regrouped_entrants(
    tournament: Tournament, qualified: list[str], first: int = 1
) -> tuple[Entrant, ...]:
    """Pair off or split the qualifiers, if the next stage takes the other kind of entrant.

    The first partners the last.
    """
    stage, entrants = tournament.stage, [tournament.entrants[id_] for id_ in qualified]
    if stage.terms.is_individual == _next_stage(tournament).is_individual:
        return ()
    if stage.terms.is_individual:
        half = len(entrants) // 2
        pairs = zip(entrants[:half], reversed(entrants[half : 2 * half]), strict=True)
        teams = [(one.players + other.players, one.table or other.table) for one, other in pairs]
    else:
        teams = [
            ((player,), None if place else entrant.table)
            for entrant in entrants
            for place, player in enumerate(entrant.players)
        ]
    number = stage.number + 1
    return tuple(
        Entrant(f"e_s{number}n{place}", players, table=table, stage=number)
        for place, (players, table) in enumerate(teams, first)
    )
