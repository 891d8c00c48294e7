"""What every player's own page looks up in a tournament, worked out once for each version."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from meldhall_engine.tournament import Match, Tournament, standings
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store.streams import Head
from meldhall_service.tournaments.matches import matches_without_unused_reset

_MOST_KEPT = 16


class EntrantPlacing(NamedTuple):
    """Where an entrant stands. Only the current stage is ranked by `group`.

    One who `leads` is alone at the top of the whole field. `so_far` says that the place means
    something before the end, as it does not in a knockout or before the first game.
    """

    place: int
    joint: bool
    flight: int | None
    group: int | None
    leads: bool
    in_dispute: bool
    so_far: bool


class PlayerIndex:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    def entrants_of(self, player: str) -> list[str]:
        """There are several if the player was paired off, or entered again."""
        return self._entrants.get(player, [])

    def present_entrant(self, player: str) -> str | None:
        """The entrant whose table and place are the player's now."""
        tournament = self.tournament

        def claim(id_: str) -> tuple[bool, int, bool, bool]:
            entrant = tournament.entrants[id_]
            here = not tournament.is_away(id_)
            return player in entrant.players, entrant.stage, id_ in tournament.seated, here

        return max(self.entrants_of(player), key=claim, default=None)

    def matches_of(self, entrants: list[str]) -> list[Match]:
        """The matches of any of these entrants, round by round."""
        numbered = {number: match for id_ in entrants for number, match in self._matches[id_]}
        return [numbered[number] for number in sorted(numbered)]

    @cached_property
    def places(self) -> dict[str, EntrantPlacing]:
        """By entrant. The caller sees to it that hidden standings stay hidden."""
        tournament, places = self.tournament, dict[str, EntrantPlacing]()
        stage, table = tournament.stage, standings(tournament)
        groups = [row.group if row.stage == stage.number else None for row in table]
        rows = list(zip(table, groups, strict=True))
        level = Counter((row.stage, row.rank, group) for row, group in rows)
        in_dispute = bool(tournament.disputed())
        for row, group in rows:
            joint = level[row.stage, row.rank, group] > 1
            leads = row.rank == 1 and not joint and not row.group
            so_far = bool(row.played) and not stage.terms.is_knockout
            place = EntrantPlacing(row.place, joint, row.flight, group, leads, in_dispute, so_far)
            places.setdefault(row.entrant, place)
        return places

    @cached_property
    def _entrants(self) -> dict[str, list[str]]:
        by_player = defaultdict(list)
        for id_ in self.tournament.entrants:
            for player in self.tournament.everyone_in(id_):
                by_player[player].append(id_)
        return by_player

    @cached_property
    def _matches(self) -> dict[str, list[tuple[int, Match]]]:
        by_entrant = defaultdict(list)
        for number, match in enumerate(matches_without_unused_reset(self.tournament)):
            for entrant in match.entrants:
                by_entrant[entrant].append((number, match))
        return by_entrant


@per_worker
def _indexes(ctx: AppContext) -> dict[bytes, PlayerIndex]:
    return {}


def index_of(ctx: AppContext, head: Head[Tournament]) -> PlayerIndex:
    kept = _indexes(ctx)
    kept[head.tip.hash] = index = kept.pop(head.tip.hash, None) or PlayerIndex(head.state)
    if len(kept) > _MOST_KEPT:
        del kept[next(iter(kept))]
    return index
