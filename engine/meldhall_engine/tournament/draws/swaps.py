"""Changing a pairing by hand: two entrants change places."""

from collections import Counter

from meldhall_engine.mixing import Table
from meldhall_engine.refusals import Conflict
from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.tournament.commands import Swap
from meldhall_engine.tournament.draws.redraw import redraw
from meldhall_engine.tournament.formats.seating import anchor_north
from meldhall_engine.tournament.matches.outcome import reseat
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.state import Match, StageState, Tournament


def swap(pending: PendingEvents, command: Swap) -> None:
    tournament, stage = pending.tournament, pending.tournament.stage
    first, second = (tournament.entrant(id_).id for id_ in (command.first, command.second))
    allowed = swappable_rounds(stage)
    number = command.round or allowed[0]
    if number not in allowed or tournament.ending == "ended_early":
        raise Conflict("cannot_swap", f"The pairings of round {number} cannot be changed now.")
    if first == second or stage.groups.get(first) != stage.groups.get(second):
        raise Conflict("cannot_swap", "Name two different entrants, from the same group.")
    if stage.flights.get(first) != stage.flights.get(second):
        raise Conflict("cannot_swap", "Name two entrants from the same flight.")
    both = {first, second}
    matches = [m for m in tournament.round(stage, number) if both.intersection(m.entrants)]
    for missing in sorted(both - {entrant for m in matches for entrant in m.entrants}):
        raise Conflict("cannot_swap", Sentence(Who(missing), f" has no place in round {number}."))
    exchange(pending, matches, first, second)
    if stage.terms.definition.all_play_all:
        _check_meetings(pending.tournament, [pending.match(match.id) for match in matches])
        redraw(pending, afresh=True)
    elif stage.terms.definition.follows_first_round and number == 1:
        redraw(pending, afresh=True)


def swappable_rounds(stage: StageState) -> range:
    """Return the rounds whose pairings can be changed."""
    rounds = range(stage.started, len(stage.rounds) + 1)
    if stage.terms.definition.drawn == "ahead" and not stage.terms.definition.all_play_all:
        return rounds
    return range(1, 2) if stage.terms.is_knockout else rounds[:1]


def exchange(pending: PendingEvents, matches: list[Match], first: str, second: str) -> None:
    """Put each of two entrants in the other's place in these matches."""
    other = {first: second, second: first}
    reseat(pending, {match.id: _exchanged(pending.tournament, match, other) for match in matches})


def _exchanged(tournament: Tournament, match: Match, other: dict[str, str]) -> Table:
    sides = tuple(tuple(other.get(id_, id_) for id_ in side or ()) for side in match.sides)
    keeps_order = match.is_bye or tournament.stage.terms.is_knockout
    return sides if keeps_order else anchor_north(tournament.anchors, sides)


def _check_meetings(tournament: Tournament, changed: list[Match]) -> None:
    """Refuse an extra meeting in a round robin, which gives two sides more matches."""
    stage = tournament.stage
    begun = (m for m in tournament.matches_in(stage) if m.round <= stage.started and not m.is_bye)
    met = Counter(frozenset(match.entrants) for match in begun)
    if any(met[frozenset(match.entrants)] > stage.terms.cycles for match in changed):
        raise Conflict("cannot_swap", "That would pair two sides who have no match left to play.")
