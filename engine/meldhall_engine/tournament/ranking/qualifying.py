"""Working out who goes on from a stage to the next, and who is level for the last places."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from meldhall_engine.tournament.events import Standing
from meldhall_engine.tournament.ranking.standings import main_score
from meldhall_engine.tournament.state import StageState, Tournament


class Tie(Struct, frozen=True, omit_defaults=True):
    """These entrants are level for `places` in the next stage, or in that `flight` of it."""

    entrants: tuple[str, ...]
    places: int
    flight: int | None = None


class Qualifiers(NamedTuple):
    """Who goes on to the next stage.

    `order` has everybody who could go on, best first. `sure` go on however the ties fall.
    """

    order: list[str]
    sure: set[str]
    ties: list[Tie]
    # Each one's place in their group, among those who could go on.
    places: dict[str, int]

    def settled_by(self, choices: Iterable[tuple[Sequence[str], Sequence[str]]]) -> "Qualifiers":
        """Settle the ties that these choices are about.

        Each choice is of some who were level, and those of them who were chosen.
        """
        chosen = {(frozenset(level), len(going)): going for level, going in choices}
        sure, ties = set(self.sure), []
        for tie in self.ties:
            if going := chosen.get((frozenset(tie.entrants), tie.places)):
                sure.update(going)
            else:
                ties.append(tie)
        return self._replace(sure=sure, ties=ties)


def qualifiers_of(
    tournament: Tournament,
    stage: StageState,
    table: Sequence[Standing],
    flight: int,
    taken: Set[str],
) -> Qualifiers:
    """Find who goes on to a flight of the next stage, given those `taken` by the flights above.

    A stage with no flights counts as one. Groups are compared place by place.
    """
    following = tournament.setup.stages[stage.number]
    away = stage.away if stage.frozen else set(filter(tournament.is_away, stage.seeding))
    rows = [row for row in table if row.entrant not in away]
    places: dict[str, int] = {}
    placed: Counter[int | None] = Counter()
    for row in sorted(rows, key=lambda r: (r.rank, r.entrant not in taken, _per_match(stage, r))):
        placed[row.group] += 1
        places[row.entrant] = placed[row.group]

    def merit(row: Standing) -> tuple[bool, int, tuple[Fraction, ...]]:
        return row.left_out, places[row.entrant], _per_match(stage, row)

    rows = sorted((row for row in rows if row.entrant not in taken), key=merit)
    room = min(stage.terms.places_in(following)[flight - 1], len(rows))
    if stage.terms.is_individual and not following.is_individual:
        room -= room % 2
    players = room if stage.terms.is_individual else 2 * room
    if flight > 1 and players < tournament.setup.rules.players:
        room = 0  # Too few are left for this flight to fill a table.
    inside = {row.entrant for row in rows[:room]}

    # Those level in a group are one class. Classes that are level across the cut are merged.
    last = merit(rows[room - 1]) if 0 < room < len(rows) else None
    across = last is not None and last == merit(rows[room])
    merged = {(row.group, row.rank) for row in rows if across and merit(row) == last}
    classes: dict[tuple[int | None, int] | None, list[str]] = {}
    for row in rows:
        level = (row.group, row.rank)
        classes.setdefault(None if level in merged else level, []).append(row.entrant)
    ties = [
        Tie(tuple(level), going, flight if following.flights else None)
        for level in classes.values()
        if 0 < (going := len(inside.intersection(level))) < len(level)
    ]
    sure = inside.difference(*(tie.entrants for tie in ties))
    return Qualifiers([row.entrant for row in rows], sure, ties, places)


def _per_match(stage: StageState, row: Standing) -> tuple[Fraction, ...]:
    """Return a sort key of score and difference per match, since groups may differ in size."""
    if row.group is None:
        return ()
    matches = max(row.wins + row.draws + row.losses, 1)
    return Fraction(-main_score(stage, row), matches), Fraction(-row.difference, matches)
